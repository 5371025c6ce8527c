/** The playground's views. In a comparison the totals are the answer, so they come early. */
export const VIEWS = {
  alone: "keys,narration,expiry,eviction,charts,stats",
  compared: "keys,stats,charts,narration,expiry,eviction",
};
