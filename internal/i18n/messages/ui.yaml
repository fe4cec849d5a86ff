listening:
  en: "The page is at %s (Ctrl-C stops it)."
  zh: "页面地址：%s（按 Ctrl-C 停止）。"
tooMuch:
  en: "This is too large for the page (%s: %d, and the limit is %d). Make it smaller, or use simrun run."
  zh: "该场景超出了页面的规模上限（%s：%d，上限为 %d）。请缩小规模，或改用 simrun run。"
tooSlow:
  en: "The run took more than %s, and was stopped. Use simrun run for it."
  zh: "运行超过 %s，已被中止。请改用 simrun run。"
noSuchSend:
  en: "This run has no send #%d."
  zh: "本次运行中没有第 %d 次发送。"
offline:
  en: "simrun does not answer. Is simrun ui still running?"
  zh: "simrun 没有响应。simrun ui 还在运行吗？"

tagline:
  en: "RocketMQ producer failover, one send at a time"
  zh: "逐条消息，看懂 RocketMQ 生产者的故障转移"
playground:
  en: "Playground"
  zh: "实验台"
lessons:
  en: "Lessons"
  zh: "课程"
otherLanguage:
  en: "中文"
  zh: "English"
scenario:
  en: "Scenario"
  zh: "场景"
producer:
  en: "Producer"
  zh: "生产者"
seed:
  en: "Seed"
  zh: "随机种子"
outage:
  en: "Outage"
  zh: "故障"
noOutage:
  en: "none"
  zh: "无"
target:
  en: "Target"
  zh: "目标"
at:
  en: "At (s)"
  zh: "开始（秒）"
for:
  en: "For (s)"
  zh: "持续（秒）"
toTheEnd:
  en: "the rest"
  zh: "到结束"
copyLink:
  en: "Copy link"
  zh: "复制链接"
copyCommand:
  en: "Copy command"
  zh: "复制命令"
copied:
  en: "Copied: %s"
  zh: "已复制：%s"
copyByHand:
  en: "Copy this: %s"
  zh: "请手动复制：%s"
download:
  en: "Download scenario"
  zh: "下载场景"

variant:
  en: "Variant %s"
  zh: "方案 %s"
client:
  en: "Client"
  zh: "客户端"
latencyMax:
  en: "latencyMax (ms)"
  zh: "latencyMax（毫秒）"
notAvailableDuration:
  en: "notAvailableDuration (s)"
  zh: "notAvailableDuration（秒）"
addSetting:
  en: "Any setting, as key=value"
  zh: "其他设置，格式为 key=value"
removeSetting:
  en: "Remove %s"
  zh: "移除 %s"

sends:
  en: "sends"
  zh: "发送"
failed:
  en: "failed"
  zh: "失败"
slow:
  en: "slow"
  zh: "慢发送"
p99:
  en: "p99"
  zh: "p99 延迟"
hottestQueue:
  en: "hottest queue"
  zh: "最热队列"
rejoinS:
  en: "to rejoin"
  zh: "恢复流量"
never:
  en: "not yet"
  zh: "尚未"

threads:
  en: "Threads and their counters"
  zh: "线程及其计数器"
firstInstance:
  en: "Threads and their counters, in instance 1 of %d"
  zh: "线程及其计数器（%d 个实例中的第 1 个）"
moreThreads:
  en: "%d more"
  zh: "另有 %d 个"
byKey:
  en: "by key"
  zh: "按 key"
waiting:
  en: "waiting %s s"
  zh: "已等待 %s 秒"
barsAre:
  en: "Bars: share of the last %d attempts"
  zh: "柱高：最近 %d 次尝试中的占比"
available:
  en: "available"
  zh: "可用"
tableOff:
  en: "no fault table"
  zh: "未启用故障表"
isolatedFor:
  en: "isolated: %s s left"
  zh: "规避中：还剩 %s 秒"
isolatedForever:
  en: "isolated for good"
  zh: "无限期规避"
isolated:
  en: "isolated"
  zh: "故障规避"
unrouted:
  en: "not in the route"
  zh: "不在路由中"
fault:
  en: "outage"
  zh: "故障期间"
traffic:
  en: "Successful sends to each broker, over time"
  zh: "各 Broker 的成功发送量随时间的变化"
latest:
  en: "Latest attempts: choose one to see why"
  zh: "最近的尝试：点选一条查看原因"
retry:
  en: "retry %d"
  zh: "第 %d 次重试"
turns:
  en: "Turning points"
  zh: "转折点"
noTurns:
  en: "Nothing happens: every send succeeds at the first attempt."
  zh: "一切平稳：每次发送都一次成功。"
why:
  en: "Why?"
  zh: "为什么？"
showParting:
  en: "Show both sends"
  zh: "对比这次发送"
close:
  en: "Close"
  zh: "关闭"

play:
  en: "Play"
  zh: "播放"
pause:
  en: "Pause"
  zh: "暂停"
stepBack:
  en: "Previous attempt"
  zh: "上一次尝试"
stepOn:
  en: "Next attempt"
  zh: "下一次尝试"
turnBack:
  en: "Previous turning point"
  zh: "上一个转折点"
turnOn:
  en: "Next turning point"
  zh: "下一个转折点"
time:
  en: "Time"
  zh: "时间"
speed:
  en: "Speed"
  zh: "速度"
keys:
  en: "Keys: `Space` play, `,` `.` step, `[` `]` turning points"
  zh: "快捷键：`空格` 播放，`,` `.` 单步，`[` `]` 转折点"

lessonNumber:
  en: "Lesson %d of %d"
  zh: "第 %d 课，共 %d 课"
predict:
  en: "Predict first"
  zh: "先预测"
right:
  en: "Right."
  zh: "答对了。"
wrong:
  en: "Not quite. Here is what happens."
  zh: "不完全对。实际情况是这样的。"
watch:
  en: "Watch it run"
  zh: "观看运行过程"
nextLesson:
  en: "Next lesson"
  zh: "下一课"
