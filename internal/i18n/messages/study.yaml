# What the reports of compare and tune share.
name_sends: {en: "sends", zh: "发送次数"}
name_failed: {en: "failed sends", zh: "发送失败"}
name_lost: {en: "sends lost without an error", zh: "无报错丢失的消息"}
name_slow: {en: "slow sends", zh: "慢发送"}
name_p99: {en: "p99 latency", zh: "p99 延迟"}
name_duplicates: {en: "duplicates", zh: "重复消息"}
name_failedButStored: {en: "failed but stored", zh: "报错但已写入"}
name_blockedS: {en: "time threads were blocked", zh: "线程阻塞时间"}
name_hottestQueue: {en: "hottest queue's share", zh: "最热队列占比"}
name_avoidS: {en: "time to avoid the broker", zh: "开始规避所需时间"}
name_clearS: {en: "time to last failed or slow send", zh: "失败或慢发送持续时间"}
name_routeDropS: {en: "time to drop it from the route", zh: "路由摘除所需时间"}
name_rejoinS: {en: "time to use the healed broker again", zh: "恢复后重新启用所需时间"}
name_rebalanceS: {en: "time to regain its share", zh: "恢复后流量回归所需时间"}
name_needlessIsolations: {en: "needless isolations on a healthy day", zh: "无故障时的误隔离"}
never_all: {en: "not within the run (%d of %d seeds)", zh: "运行结束前未发生（%[2]d 个种子中的 %[1]d 个）"}
never_some: {en: "%s, but not within the run in %d of %d seeds", zh: "%s（%[3]d 个种子中有 %[2]d 个在运行结束前未发生）"}
cell_never: {en: "never", zh: "未发生"}
cell_never_some: {en: "%s, never ×%d", zh: "%s，未发生 ×%d"}
change: {en: "%s: %s → %s", zh: "%s：%s → %s"}
change_by: {en: "%s: %s → %s (%s)", zh: "%s：%s → %s（%s）"}
unclear: {en: "no clear difference", zh: "无明显差异"}
unclear_in: {en: "No clear difference in %s.", zh: "以下各项无明显差异：%s。"}
unclear_gap: {en: "%s (%s against %s)", zh: "%s（%s 对 %s）"}
slight_in: {en: "Changed by under %[2]s: %[1]s.", zh: "变化不足 %[2]s：%[1]s。"}
comma: {en: ", ", zh: "、"}
later: {en: "later", zh: "更晚"}
sooner: {en: "sooner", zh: "更早"}
difference: {en: "Difference", zh: "配对差值"}
scenario: {en: "Scenario", zh: "场景"}
intervals:
  en: "Means over %d seeds (%d to %d), ± the 95%% interval. Differences are paired by seed. \"never\" means not within the run, and is left out of means."
  zh: "%d 个种子（%d 至 %d）的均值，± 为 95%% 置信区间。差值按种子配对计算。“未发生”指运行结束前未发生，不计入均值。"
one_seed:
  en: "One seed (%d) gives no interval, so no difference can be called clear."
  zh: "只有一个种子（%d），无法给出置信区间，因此任何差异都不能算作明显。"
gates: {en: "Expect lines", zh: "expect 检查"}
gate_met: {en: "met in all %d seeds; worst %s", zh: "全部 %d 个种子均满足；最差 %s"}
gate_missed: {en: "MISSED in %d of %d seeds; worst %s, with --seed %d", zh: "未满足：%[2]d 个种子中有 %[1]d 个；最差 %[3]s（--seed %[4]d）"}
inputs: {en: "Inputs and assumed values", zh: "输入与假定值"}
assumed: {en: "Assumed, since the scenario does not say:", zh: "场景未写明、按默认值假定的项："}
cluster: {en: "%s; brokers: %d; server %s", zh: "时长 %s；%d 个 broker；服务端 %s"}
producer: {en: "producer %s: client %s, %s; instances: %d; threads in each: %d", zh: "生产者 %s：客户端 %s，%s；%d 个实例，每个 %d 个线程"}
fault: {en: "%s %s from %s to %s", zh: "%s %s：%s 至 %s"}
saves: {en: "Saves:", zh: "收益："}
costs: {en: "Costs:", zh: "代价："}
item: {en: "%s: %s", zh: "%s：%s"}
gates_missed: {en: "%d of %d expect checks missed, the first of them %s", zh: "%[2]d 项 expect 检查中有 %[1]d 项未满足，第一项是 %[3]s"}
written: {en: "Report with plots: %s", zh: "含图表的完整报告：%s"}
progress: {en: "simulating", zh: "模拟中"}
footer:
  en: "Simulated by simrun. Intervals cover the luck of the seed, not the gap between the model and your cluster. Not modelled: consumers, the gRPC clients and the proxy, and the CPU and memory of the hosts."
  zh: "由 simrun 模拟得出。置信区间只反映种子带来的随机性，不包含模型与真实集群之间的差距。未建模：消费者、gRPC 客户端与 Proxy、主机的 CPU 和内存。"
