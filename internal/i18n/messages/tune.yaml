title: {en: "Tuning for %s", zh: "%s 的调优结果"}
use_pick: {en: "Change to the settings below.", zh: "建议改用下面的配置。"}
use_defaults:
  en: "Run with sendLatencyFaultEnable on and the default tables. None of %d candidates did clearly better."
  zh: "建议开启故障规避（sendLatencyFaultEnable）并使用默认的延迟表。%d 个候选配置都没有明显更好。"
use_off:
  en: "Turn sendLatencyFaultEnable off. Here that does clearly better than the best table found."
  zh: "建议关闭故障规避（sendLatencyFaultEnable）。在这里，关闭明显优于搜索到的最佳延迟表。"
keep:
  en: "Keep the present settings. Of %d candidates, none showed a gain that was clear, safe and worth a change on %d fresh seeds."
  zh: "建议保持现有配置。%d 个候选配置中，没有一个在 %d 个新种子上表现出明显、安全且值得改动的收益。"
gain:
  en: "On %d seeds that the search never saw, the cost falls from %s to %s points (%s)."
  zh: "在搜索未用过的 %d 个种子上，代价从 %s 分降到 %s 分（%s）。"
for_expect:
  en: "The change is for the expect lines, of which it meets more on %d fresh seeds. The cost goes from %s to %s points."
  zh: "这项改动是为了满足 expect：在 %d 个新种子上它满足的检查项更多。代价从 %s 分变为 %s 分。"
missed: {en: "Nothing that was tried meets every expect line in every seed.", zh: "试过的配置中，没有一个能在所有种子上满足全部 expect 检查。"}
interrupted:
  en: "Interrupted after %d candidates. No change had been confirmed on fresh seeds, so none is recommended."
  zh: "试过 %d 个候选配置后中断。还没有改动通过新种子的验证，因此不做推荐。"
interrupted_late: {en: "The study was interrupted after that, so a better choice may have been missed.", zh: "调优随后被中断，可能还有更好的选择没有试到。"}
favourite: {en: "The best so far, unconfirmed: %s", zh: "目前最好（未经验证）：%s"}
scaled:
  en: "The scenario is large, so the search ran on %s of its load. The finalists and every figure here ran at full size."
  zh: "场景规模较大，搜索只使用了 %s 的负载。入围配置和这里的所有数据都按完整规模运行。"
blocked_noFaultTable:
  en: "No table can help: the Go client has no fault table. What would is a retry in the application, or a Java client."
  zh: "任何延迟表都无济于事：Go 客户端没有故障规避。可行的办法是在应用层重试，或改用 Java 客户端。"
blocked_keyedSends:
  en: "No table can help: keyed sends go where their selector says, and bypass the fault strategy. What would is a quicker route change, a master switch, or sending without a key where order does not matter."
  zh: "任何延迟表都无济于事：按 key 发送由选择器决定队列，不经过故障规避。可行的办法是加快路由刷新、主从切换，或对不要求顺序的消息不带 key 发送。"
blocked_oneBroker:
  en: "No table can help: only one broker takes sends, so there is nowhere else to go. What would is a second broker."
  zh: "任何延迟表都无济于事：只有一个 broker 可写，没有别处可去。可行的办法是再加一个 broker。"
in: {en: "In %s", zh: "在 %s 中"}
alone: {en: "With the new tables but without the detector, failed sends are %s.", zh: "只改延迟表、不开启探测时，发送失败为 %s。"}
one_length:
  en: "The time to rejoin depends on when the fault ends. Give tune several outages if their lengths vary."
  zh: "恢复启用时间取决于故障何时结束。如果故障时长不一，请给 tune 多个场景。"
added: {en: "On the days that tune adds", zh: "在 tune 附加的场景中"}
on_day: {en: "%s, %s", zh: "%s，%s"}
day_healthy-day: {en: "healthy day", zh: "无故障"}
day_short-pause: {en: "short pause", zh: "短暂假死"}
day_long-outage: {en: "long outage", zh: "长时间失联"}
days: {en: "On fresh seeds", zh: "新种子上的结果"}
role_recommended: {en: "recommended", zh: "推荐"}
role_baseline: {en: "present", zh: "现状"}
role_defaults: {en: "default tables", zh: "默认延迟表"}
role_off: {en: "switch off", zh: "关闭规避"}
configuration: {en: "Configuration for client %s", zh: "客户端 %s 的配置"}
in_force: {en: "The settings to keep, for client %s", zh: "客户端 %s 应保持的配置"}
java: {en: "Java, before producer.start():", zh: "Java，放在 producer.start() 之前："}
go: {en: "Go, among the options of NewProducer:", zh: "Go，作为 NewProducer 的选项："}
jvm: {en: "On the java command line, since the setter does nothing in this release:", zh: "加在 java 命令行上（此版本的 setter 不生效）："}
spring: {en: "Spring:", zh: "Spring："}
yaml: {en: "This part can go in application.yml instead:", zh: "这一部分也可以写在 application.yml 中："}
spring_note:
  en: "rocketmq-spring has no YAML key for the switch or the tables, and ignores an invented one. A producer behind @ExtRocketMQTemplateConfiguration is not a bean: make the same calls on its template's getProducer()."
  zh: "rocketmq-spring 没有对应开关和延迟表的 YAML 配置项，自造的配置项会被静默忽略。@ExtRocketMQTemplateConfiguration 的生产者不是 bean：请对其模板的 getProducer() 做同样的调用。"
rows: {en: "Which rows matter", zh: "哪些行起作用"}
row_role: {en: "Role", zh: "作用"}
row_unreachable: {en: "can never be reached", zh: "永远不会命中"}
row_idle: {en: "isolates nothing", zh: "不隔离"}
row_unused: {en: "not reached in these runs, so untested", zh: "这些运行中未命中，因此未经检验"}
row_errors: {en: "matters: selected by errors (%s)", zh: "起作用：由发送异常命中（%s 次）"}
row_replies: {en: "matters: selected by slow replies (%s)", zh: "起作用：由慢响应命中（%s 次）"}
row_both: {en: "matters: selected by errors (%s) and slow replies (%s)", zh: "起作用：由发送异常（%s 次）和慢响应（%s 次）命中"}
tolerant:
  en: "This table lets slower replies pass than the default does, and no scenario here has a broker that turns slow and stays so. If yours can, add one with a slow fault."
  zh: "这张表比默认表容忍更慢的响应，而这里没有任何场景包含持续变慢的 broker。如果你的集群可能出现这种情况，请加入一个带 slow 故障的场景。"
rows_note:
  en: "Counts are for one run of every scenario. A row is out of reach if a send times out sooner and errors select another."
  zh: "次数为每个场景各运行一次的合计。若发送会先超时、而异常又命中别的行，该行就永远不会命中。"
beyond: {en: "Beyond the tables", zh: "延迟表之外"}
none_found:
  en: "No table can help with the failed or slow sends that remain: none of those tried prevents even a fifth of them."
  zh: "剩下的失败或慢发送不是延迟表能解决的：试过的延迟表都无法再减少哪怕五分之一。"
remedies: {en: "These would help (means over %d seeds):", zh: "以下改动会有帮助（%d 个种子的均值）："}
remedy: {en: "%s: %s %s → %s", zh: "%s：%s %s → %s"}
remedies_note:
  en: "Only the gain was measured. See the costs with simrun compare, or let tune --wide weigh the settings that this release has."
  zh: "这里只测量了收益。代价请用 simrun compare 查看，或用 tune --wide 一并权衡当前版本支持的配置。"
no_remedy:
  en: "Nor do more retries, a quicker route poll or a newer client. What is left is the cluster's side: more capacity, draining a broker before it stops, or a retry in the application."
  zh: "增加重试、加快路由刷新、升级客户端也都没有帮助。只能从别处入手：扩容、停机前先禁写，或在应用层重试。"
frontier: {en: "The trade-off", zh: "权衡"}
frontier_title: {en: "Failed sends against time to rejoin", zh: "发送失败与恢复启用时间的权衡"}
frontier_about:
  en: "Weighted means over all the scenarios and %d fresh seeds; down and left is better. Where a run ended before the broker was used again, the time is an estimate."
  zh: "所有场景、%d 个新种子的加权均值，越靠左下越好。若运行结束时 broker 仍未被重新启用，时间为估计值。"
axis_failed: {en: "failed sends per run", zh: "每次运行的发送失败数"}
axis_rejoin: {en: "time to rejoin (s)", zh: "恢复启用时间（秒）"}
key_reference: {en: "for reference", zh: "参照"}
key_frontier: {en: "frontier", zh: "最优前沿"}
key_tried: {en: "tried, on the search's seeds", zh: "试过的配置（搜索用种子）"}
objective: {en: "The objective", zh: "目标函数"}
objective_about: {en: "The cost is in points, averaged over the scenarios with these shares: %s.", zh: "代价以分计，按以下比重对各场景取平均：%s。"}
cost: {en: "cost", zh: "代价"}
charged: {en: "Charged for", zh: "计分方式"}
weight: {en: "points", zh: "分值"}
term_failed: {en: "each doubling of failed or lost sends", zh: "失败或丢失的发送每翻一倍"}
term_slow: {en: "each doubling of slow sends", zh: "慢发送每翻一倍"}
term_latency: {en: "each doubling of mean latency", zh: "平均延迟每翻一倍"}
term_duplicates: {en: "each doubling of duplicates", zh: "重复消息每翻一倍"}
term_rejoin: {en: "each 30 s that a healed broker goes unused", zh: "broker 恢复后每闲置 30 秒"}
term_skew: {en: "each doubling of the hottest queue over its fair share", zh: "最热队列相对均匀份额每翻一倍（消息倾斜）"}
term_load: {en: "each doubling of the busiest broker over its fair share", zh: "最忙的 broker 相对均匀份额每翻一倍"}
search:
  en: "The search tried %d candidates on %d seeds from %d. No figure in a table here comes from those seeds."
  zh: "搜索在从 %[3]d 开始的 %[2]d 个种子上试了 %[1]d 个候选配置。这里各表的数据都不来自这些种子。"
