#pragma once

#include "base/message.h"

// What the readers of traces say.
namespace evictlab::phrases {

// ---- Any input
inline constexpr Phrase kAtLine{"trace.at_line", "{0}, line {1}: {2}", "{0} 第 {1} 行：{2}"};
inline constexpr Phrase kInFile{"trace.in_file", "{0}: {1}", "{0}：{1}"};
inline constexpr Phrase kInputUnreadable{"trace.unreadable", "Cannot read {0}: {1}.",
                                         "无法读取 {0}：{1}。"};
inline constexpr Phrase kInputCut{"trace.input_cut", "Its {0} data is cut short.",
                                  "{0} 数据不完整。"};
inline constexpr Phrase kInputDamaged{"trace.input_damaged", "Its {0} data is damaged ({1}).",
                                      "{0} 数据已损坏（{1}）。"};
inline constexpr Phrase kLineTooLong{"trace.line_too_long",
                                     "The line is longer than the limit of {0}.",
                                     "这一行超过了 {0} 的长度上限。"};
inline constexpr Phrase kDocumentTooLarge{
    "trace.document_too_large",
    "It is larger than {0}, the limit for a redis.conf, an INFO dump or a scenario.",
    "文件超过了 {0}，这是 redis.conf、INFO 输出和场景文件的大小上限。"};
inline constexpr Phrase kUnknownTraceFormat{
    "trace.unknown_format", "There is no format \"{0}\". Did you mean {1}? The formats are {2}.",
    "没有“{0}”这种格式，是想写 {1} 吗？可用的格式：{2}。"};
inline constexpr Phrase kBadTraceRate{
    "trace.bad_rate", "The rate must be from 0.001 to 1,000,000,000 requests a second.",
    "速率必须在每秒 0.001 到 1,000,000,000 个请求之间。"};
inline constexpr Phrase kNoRequests{"trace.no_requests", "It holds no requests.",
                                    "文件里没有任何请求。"};
inline constexpr Phrase kConfIsNoTrace{
    "trace.is_conf", "This is a Redis configuration, not a trace. Pass it with --conf.",
    "这是 Redis 配置，不是访问记录。请用 --conf 传入。"};
inline constexpr Phrase kInfoIsNoTrace{"trace.is_info",
                                       "This is INFO output, not a trace. Pass it with --info.",
                                       "这是 INFO 的输出，不是访问记录。请用 --info 传入。"};
inline constexpr Phrase kPackedFile{"trace.packed", "It is compressed with {0}. Unpack it first.",
                                    "文件用 {0} 压缩过，请先解压。"};
inline constexpr Phrase kWorkbookFile{
    "trace.workbook", "This is a workbook or a zip archive. Save the sheet as CSV, or unpack it.",
    "这是工作簿或 zip 压缩包。请把工作表另存为 CSV，或先解压。"};
inline constexpr Phrase kRdbFile{
    "trace.rdb",
    "This is an RDB snapshot, which holds keys but no requests. Capture some with MONITOR.",
    "这是 RDB 快照，里面只有键，没有请求。请用 MONITOR 抓取请求。"};
inline constexpr Phrase kBinaryFile{
    "trace.binary",
    "It is neither UTF-8 text nor an oracleGeneral trace. If you know its format, name it with "
    "--format.",
    "它既不是 UTF-8 文本，也不是 oracleGeneral 格式。如果知道格式，请用 --format 指定。"};
inline constexpr Phrase kTraceKeyTooLong{"trace.key_too_long",
                                         "The key is longer than the limit of {0} bytes.",
                                         "键的长度超过了 {0} 字节的上限。"};
inline constexpr Phrase kTraceTooManyKeys{
    "trace.too_many_keys", "The trace has more than {0} distinct keys, which is the limit.",
    "访问记录中不同的键超过了 {0} 个的上限。"};
inline constexpr Phrase kTraceRunsTooLong{
    "trace.runs_too_long", "At this rate the trace would run past the year 2200. Raise --rate.",
    "按这个速率，访问记录会持续到 2200 年以后。请调高 --rate。"};

// ---- Tables
inline constexpr Phrase kNoKeyColumn{
    "trace.no_key_column",
    "No header names a \"key\" column. Start the file with a line such as time,op,key,size,ttl,db, "
    "or use --format keys if each whole line is a key.",
    "表头里没有“key”列。请在文件开头加一行表头，例如 "
    "time,op,key,size,ttl,db；如果每一整行就是一个键，请用 --format keys。"};
inline constexpr Phrase kColumnTwice{"trace.column_twice",
                                     "Two columns give the {0}: \"{1}\" and \"{2}\". Rename one.",
                                     "有两列都表示 {0}：“{1}”和“{2}”。请给其中一列改名。"};
inline constexpr Phrase kColumnMistyped{
    "trace.column_mistyped",
    "There is no column \"{0}\". Did you mean {1}? If not, remove it or give it another name.",
    "没有“{0}”这一列，是想写 {1} 吗？如果不是，请删掉这一列或换个名字。"};
inline constexpr Phrase kColumnUnit{
    "trace.column_unit",
    "The unit of the column \"{0}\" is not known. Times and TTLs are in s, ms, us or ns, and sizes "
    "in bytes.",
    "无法识别“{0}”列的单位。时间和 TTL 可用 s、ms、us、ns，大小用字节。"};
inline constexpr Phrase kTooManyCells{
    "trace.too_many_cells",
    "The row has {0} cells, but there {1|is|are} {1} {1|column|columns}. Put quotes round a cell "
    "that holds the separator.",
    "这一行有 {0} 个单元格，但只有 {1} 列。含分隔符的单元格请加引号。"};
inline constexpr Phrase kOpenQuote{"trace.open_quote", "A quote opens here and is never closed.",
                                   "这里的引号没有闭合。"};
inline constexpr Phrase kEmptyCell{"trace.empty_cell", "The {0} is empty.", "{0} 为空。"};
inline constexpr Phrase kBadTime{
    "trace.bad_time",
    "The time \"{0}\" is neither seconds, as in 12.5, nor a date, as in 2026-03-01 14:30:00.",
    "时间“{0}”既不是秒数（如 12.5），也不是日期（如 2026-03-01 14:30:00）。"};
inline constexpr Phrase kTimeTooLate{
    "trace.time_too_late",
    "The time \"{0}\" is after the year 2200. If it counts milliseconds, name the column time_ms "
    "(or time_us, time_ns).",
    "时间“{0}”在 2200 年之后。如果单位是毫秒，请把列名改成 time_ms（或 time_us、time_ns）。"};
inline constexpr Phrase kTimeGoesBack{"trace.time_goes_back",
                                      "The time goes back by {0}. Sort the rows by time.",
                                      "时间倒退了 {0}。请先按时间排序。"};
inline constexpr Phrase kBadTtlCell{
    "trace.bad_ttl",
    "The ttl \"{0}\" is not a number of seconds, from 0 to 100 years. Leave it empty for none.",
    "ttl“{0}”不是 0 到 100 年之间的秒数。没有 TTL 请留空。"};
inline constexpr Phrase kBadCountCell{"trace.bad_count",
                                      "The {0} \"{1}\" is not a whole number from 0 to {2}.",
                                      "{0}“{1}”不是 0 到 {2} 之间的整数。"};
inline constexpr Phrase kAmbiguousNumber{
    "trace.ambiguous_number",
    "\"{0}\" could have a decimal mark or a thousands separator. Save the numbers without "
    "thousands separators.",
    "无法判断“{0}”里的是小数点还是千位分隔符。请去掉千位分隔符后再保存。"};
inline constexpr Phrase kBadOp{"trace.bad_op",
                               "There is no op \"{0}\". Did you mean {1}? The ops are {2}.",
                               "没有“{0}”这种操作，是想写 {1} 吗？可用的操作：{2}。"};
inline constexpr Phrase kCutRecord{
    "trace.cut_record",
    "The last {0} {0|byte is|bytes are} not a whole record, and {0|was|were} left out.",
    "末尾的 {0} 个字节不是完整的记录，已略去。"};
inline constexpr Phrase kBadRecord{
    "trace.bad_record",
    "Record {0} has a size over Redis's limit of 512 MB. Is the file oracleGeneral?",
    "第 {0} 条记录的大小超过了 Redis 的 512 MB 上限。文件真的是 oracleGeneral 格式吗？"};

// ---- Notes
inline constexpr Phrase kNoteRate{
    "trace.note_rate",
    "The trace has no times, so requests arrive at {0} a second (--rate). LRU's clock ticks in "
    "seconds, so results depend on it.",
    "访问记录没有时间，按每秒 {0} 个请求到达（--rate）。LRU 时钟以秒为单位，所以结果与速率有关。"};
inline constexpr Phrase kNoteDefaultSize{
    "trace.note_default_size",
    "The trace has no sizes, so every miss is stored, and every value takes {0} bytes.",
    "访问记录没有大小，所以每次未命中都会写入，每个值按 {0} 字节计。"};
inline constexpr Phrase kNoteUnsizedWrites{
    "trace.note_unsized_writes",
    "{0} {0|write has|writes have} no size, and {0|stores|store} {1} bytes.",
    "有 {0} 次写入没有大小，按 {1} 字节计。"};
inline constexpr Phrase kNoteUnusedColumns{"trace.note_unused_columns", "Columns not used: {0}.",
                                           "未使用的列：{0}。"};
inline constexpr Phrase kNoteSpread{
    "trace.note_spread",
    "Times are whole seconds, so each second's requests are spread evenly over it.",
    "时间只精确到秒，所以每一秒的请求均匀分布在这一秒内。"};
inline constexpr Phrase kNoteCrowdedSecond{
    "trace.note_crowded_second",
    "More than {0} requests share a second. The rest of them arrive at its end.",
    "同一秒内的请求超过 {0} 个，多出的部分按这一秒的末尾到达。"};
inline constexpr Phrase kNoteLateRows{"trace.note_late_rows",
                                      "{0} {0|request is|requests are} stamped earlier than the "
                                      "one before, and {0|keeps its|keep their} place in the file.",
                                      "有 {0} 个请求的时间早于前一个，仍按文件中的顺序处理。"};
inline constexpr Phrase kNoteRecordedFills{
    "trace.note_recorded_fills",
    "A read that found a value when it was recorded is stored again after a miss, with the TTL "
    "last written to its key. Other reads store nothing.",
    "录制时读到了值的请求，未命中后会重新写入，TTL 取该键最近一次写入的值；其他读请求不写入。"};

// ---- MONITOR
inline constexpr Phrase kBadMonitorLine{"trace.bad_monitor_line",
                                        "This is not a line of MONITOR output, which looks like "
                                        "1700000000.000001 [0 127.0.0.1:50000] \"GET\" \"key\".",
                                        "这不是 MONITOR 输出的行。正常的行形如 1700000000.000001 "
                                        "[0 127.0.0.1:50000] \"GET\" \"key\"。"};
inline constexpr Phrase kNoteCommands{
    "trace.note_commands",
    "Of {0} {0|command|commands}, {1} modelled, {2} approximated and {3} ignored.",
    "共 {0} 条命令：{1} 条完整模拟，{2} 条近似模拟，{3} 条忽略。"};
inline constexpr Phrase kNoteUnknownCommands{"trace.note_unknown_commands",
                                             "Ignored, though they may use keys: {0}.",
                                             "以下命令可能用到键，但已忽略：{0}。"};
inline constexpr Phrase kNoteCutLine{"trace.note_cut_line",
                                     "The last line is cut short, and was left out.",
                                     "最后一行不完整，已略去。"};
inline constexpr Phrase kNoteSkippedLines{
    "trace.note_skipped_lines",
    "Skipped {0} {0|line that is|lines that are} not MONITOR output, starting at line {1}.",
    "跳过了 {0} 行非 MONITOR 输出的内容，最早在第 {1} 行。"};

}  // namespace evictlab::phrases
