// Storage throws where the reader has blocked it; a choice then lasts for this page only.
export function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {}
}
