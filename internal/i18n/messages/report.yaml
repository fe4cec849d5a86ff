seed:
  en: "seed %d"
  zh: "随机种子 %d"
identity:
  en: "Scenario %s, seed %d, digest %s."
  zh: "场景 %s，随机种子 %d，摘要 %s。"
topicSeen:
  en: "topic %s, as the brokers saw it"
  zh: "主题 %s（Broker 视角）"
"on":
  en: "on"
  zh: "开启"
"off":
  en: "off"
  zh: "关闭"
producerIs:
  en: "%s: client %s, %s, sendLatencyFaultEnable %s"
  zh: "%s：客户端 %s，%s，故障规避%s"
instances:
  en: ", %s instances"
  zh: "，%s 个实例"
time:
  en: "time (s)"
  zh: "时间（秒）"
recoveryTitle:
  en: "Failover and recovery"
  zh: "故障转移与恢复"
trafficTitle:
  en: "Traffic and failures"
  zh: "流量与失败"
traffic:
  en: "Successful sends by broker"
  zh: "各 Broker 的成功发送"
sendsPerSecond:
  en: "sends / s"
  zh: "次 / 秒"
otherBrokers:
  en: "the other %d: mean and range"
  zh: "其余 %d 个：均值与范围"
allBrokers:
  en: "all %d: mean and range"
  zh: "全部 %d 个：均值与范围"
trouble:
  en: "Failed and slow sends"
  zh: "失败与慢发送"
failedKey:
  en: "failed"
  zh: "失败"
slowKey:
  en: "slow (%s or more, failed or not)"
  zh: "慢（达到 %s，不论成败）"
noTrouble:
  en: "No send failed or was slow."
  zh: "没有失败或缓慢的发送。"
clocks:
  en: "Time to recover"
  zh: "恢复耗时"
worstFault:
  en: "worst fault"
  zh: "最差的一次"
otherFaults:
  en: "the others"
  zh: "其余各次"
notWithin:
  en: "not within the run"
  zh: "运行期间未发生"
neverEnded:
  en: "the fault did not end"
  zh: "故障没有结束"
notApplicable:
  en: "does not apply"
  zh: "不适用"
never:
  en: "never"
  zh: "未发生"
avoid:
  en: "avoided (avoidS)"
  zh: "开始规避 (avoidS)"
clear:
  en: "errors over (clearS)"
  zh: "不再出错 (clearS)"
routeDrop:
  en: "out of route (routeDropS)"
  zh: "路由摘除 (routeDropS)"
rejoin:
  en: "used again (rejoinS)"
  zh: "恢复使用 (rejoinS)"
rebalance:
  en: "fair share (rebalanceS)"
  zh: "恢复份额 (rebalanceS)"
avoidMeans:
  en: "avoidS: from the fault's start until the producer isolates the target or drops it from its route."
  zh: "avoidS：从故障开始，到生产者规避该 Broker 或将其从路由中摘除。"
clearMeans:
  en: "clearS: from the fault's start to the start of the last failed or slow send."
  zh: "clearS：从故障开始，到最后一次失败或缓慢的发送开始。"
routeDropMeans:
  en: "routeDropS: from the fault's start until the producer's queue list has no queue of the target."
  zh: "routeDropS：从故障开始，到路由刷新后的队列列表不再含有该 Broker。"
rejoinMeans:
  en: "rejoinS: from the fault's end to the first successful send to the target."
  zh: "rejoinS：从故障结束，到第一次成功发往该 Broker。"
rebalanceMeans:
  en: "rebalanceS: from the fault's end until the target has 90%% of its fair share again."
  zh: "rebalanceS：从故障结束，到该 Broker 重新达到应有份额的 90%%。"
clocksNote:
  en: "“never” means not within the run, and “-” that the clock does not apply. With several instances, each clock is the worst instance's."
  zh: "“未发生”指运行期间没有发生，“-”表示不适用。有多个实例时，每项取最差的实例。"
queueAxis:
  en: "broker / queue"
  zh: "Broker / 队列"
queuesByBroker:
  en: "queues, grouped by broker"
  zh: "队列（按 Broker 分组）"
messages:
  en: "successful sends (messages)"
  zh: "成功发送（条）"
hottestIs:
  en: "Hottest: %s with %s, %s × its fair share"
  zh: "最热队列：%s，占 %s，是应有份额的 %s 倍"
fairShare:
  en: "fair share: %s (%s)"
  zh: "应有份额：%s（%s）"
queuesTitle:
  en: "Messages per queue"
  zh: "各队列的消息数"
heatTitle:
  en: "Each queue over time"
  zh: "各队列随时间的变化"
heatScale:
  en: "%s messages / s"
  zh: "%s 条 / 秒"
heatNone:
  en: "none"
  zh: "无消息"
latencyTitle:
  en: "Latency and isolation"
  zh: "耗时与故障规避"
latency:
  en: "Callers' latency, by start of send"
  zh: "调用方耗时（按发送开始时间）"
latencyAxis:
  en: "latency (ms, log scale)"
  zh: "耗时（毫秒，对数坐标）"
absence:
  en: "Brokers that the producer did without"
  zh: "生产者未使用的 Broker"
absenceOfSome:
  en: "Brokers that the producer did without (%d unaffected not shown)"
  zh: "生产者未使用的 Broker（另有 %d 个未受影响）"
isolatedKey:
  en: "isolated"
  zh: "被规避"
unroutedKey:
  en: "out of the route"
  zh: "不在路由中"
someInstances:
  en: "height: share of instances"
  zh: "高度：实例占比"
noAbsence:
  en: "No broker was isolated or out of the route."
  zh: "没有 Broker 被规避或从路由中摘除。"
overviewTitle:
  en: "Producers side by side"
  zh: "各生产者对比"
overviewTotals:
  en: "In all"
  zh: "总计"
overviewWhen:
  en: "When, as a share of the sends then starting"
  zh: "发生时间（高度为当时发送中的占比）"
failedSlow:
  en: "%s failed, %s slow"
  zh: "失败 %s，慢 %s"
producer:
  en: "Producer"
  zh: "生产者"
topic:
  en: "Topic"
  zh: "主题"
sends:
  en: "Sends"
  zh: "发送"
failed:
  en: "Failed"
  zh: "失败"
slow:
  en: "Slow"
  zh: "慢发送"
duplicates:
  en: "Duplicates"
  zh: "重复"
max:
  en: "max"
  zh: "最大"
p99:
  en: "p99 latency"
  zh: "p99 耗时"
hottest:
  en: "Hottest queue"
  zh: "最热队列"
messagesSeen:
  en: "Messages"
  zh: "消息"
attempts:
  en: "Attempts"
  zh: "尝试"
firstAttemptFailed:
  en: "First attempt failed"
  zh: "首次尝试失败"
stored:
  en: "Copies stored"
  zh: "写入份数"
failedButStored:
  en: "Failed but stored"
  zh: "失败但已写入"
lost:
  en: "Lost"
  zh: "丢失"
isolations:
  en: "Isolations"
  zh: "规避次数"
needless:
  en: "Needless ones"
  zh: "其中无故障时"
blocked:
  en: "Threads blocked"
  zh: "线程阻塞"
peakLoad:
  en: "Most in one second"
  zh: "单秒峰值"
worstShown:
  en: "These are the worst %d of %s. The JSON result has them all."
  zh: "仅列出 %[2]s 项中最差的 %[1]d 项，全部见 JSON 结果。"
fault:
  en: "Fault"
  zh: "故障"
from:
  en: "From"
  zh: "开始"
to:
  en: "To"
  zh: "结束"
exception:
  en: "Exception <- cause"
  zh: "异常 <- 原因"
expect:
  en: "Expect"
  zh: "预期"
actual:
  en: "Actual"
  zh: "实际"
met:
  en: "met"
  zh: "满足"
missed:
  en: "MISSED"
  zh: "未满足"
footer:
  en: "Made by simrun. With this release of it, the same scenario and seed %d give digest %s on any machine."
  zh: "由 simrun 生成。使用同一版本，相同场景和随机种子 %d 在任何机器上都得到摘要 %s。"
footerRealTime:
  en: "Made by simrun over real sockets and the real clock, so a second run will differ a little."
  zh: "由 simrun 基于真实连接和真实时钟生成，再次运行的结果会略有不同。"
warnings:
  en: "Warnings"
  zh: "警告"
expectations:
  en: "Expectations"
  zh: "预期检查"
notModelled:
  en: "What is not modelled"
  zh: "未建模的部分"
omitsFeatures:
  en: "Static topics, autoBatch, transactions, and everything about consumers."
  zh: "静态主题、autoBatch、事务消息，以及消费端的一切。"
omitsClients:
  en: "The gRPC clients and the 5.x proxy, which choose queues in another way."
  zh: "gRPC 客户端和 5.x Proxy，它们选择队列的方式不同。"
omitsHosts:
  en: "Limits of CPU and bandwidth, other topics' load, and pauses of a host, unless the scenario states them as latency or faults."
  zh: "CPU 与带宽的限制、其他主题的负载和主机停顿，除非场景以耗时或故障的形式写明。"
omitsSeeds:
  en: "Other luck: this is one run, and the phase of the route poll alone can move a recovery by 30 s. simrun compare gives ranges over many seeds."
  zh: "随机性的影响：这只是一次运行，仅路由刷新的相位就能让恢复时间相差 30 秒。simrun compare 可给出多个随机种子下的范围。"
duration:
  en: "duration %s"
  zh: "时长 %s"
cluster:
  en: "brokers: %d, on %s"
  zh: "%d 个 Broker，版本 %s"
warmup:
  en: "totals leave out the first %s"
  zh: "总计不含最初的 %s"
loopback:
  en: "over real TCP"
  zh: "经真实 TCP 运行"
attemptsNote:
  en: "attempts: %s"
  zh: "共尝试 %s 次"
storedNote:
  en: "%s stored anyway"
  zh: "其中 %s 条已写入"
slowNote:
  en: "%s or more"
  zh: "达到 %s"
duplicatesNote:
  en: "extra copies stored"
  zh: "多写入的份数"
maxNote:
  en: "max %s"
  zh: "最大 %s"
firstPlotted:
  en: "Only the first %d producers have plots of their own. The tables and the timeline have them all."
  zh: "只有前 %d 个生产者有单独的图，表格和时间线包含全部。"
totals:
  en: "Totals"
  zh: "总计"
brokerLoad:
  en: "Load on the brokers"
  zh: "Broker 负载"
inputs:
  en: "Assumptions and input"
  zh: "假设与输入"
assumed:
  en: "The scenario did not state these values, so simrun assumed them:"
  zh: "场景没有给出以下取值，simrun 采用了默认值："
nothingAssumed:
  en: "The scenario states every value that simrun would otherwise assume."
  zh: "场景给出了所有取值，simrun 未作假设。"
source:
  en: "The scenario"
  zh: "场景文件"
written:
  en: "Plots and report: %s"
  zh: "图表与报告：%s"
simulating:
  en: "simulating"
  zh: "模拟中"
