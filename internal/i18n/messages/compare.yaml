title: {en: "%s, by %s", zh: "%s：对比 %s"}
switch_false: {en: "off", zh: "关闭"}
switch_true: {en: "on", zh: "开启"}
subject: {en: "%s instead of %s", zh: "用 %s 代替 %s"}
subject_switch: {en: "turning sendLatencyFaultEnable on", zh: "开启故障规避（sendLatencyFaultEnable）"}
gist_trade: {en: "In %s, %s helps, at a price.", zh: "在 %s 中，%s 有收益，也有代价。"}
gist_gain: {en: "In %s, %s helps, at no clear cost.", zh: "在 %s 中，%s 有收益，且没有明显代价。"}
gist_loss: {en: "In %s, %s has a price and no clear gain.", zh: "在 %s 中，%s 只有代价，没有明显收益。"}
gist_same: {en: "In %s, %s makes no clear difference that matters.", zh: "在 %s 中，%s 无明显差异。"}
alone: {en: "In %s with %s, failed sends are %s.", zh: "在 %s 中，%s 时的发送失败数为 %s。"}
one_seed:
  en: "In %s, one seed shows no clear difference: the poll phase alone can move it. Use --seeds 10 or more."
  zh: "在 %s 中，单个种子看不出明显差异：仅路由刷新的相位就足以改变结果。请使用 --seeds 10 或更多。"
fewest: {en: "In %s, of %d variants, %s fails the fewest sends: %s.", zh: "在 %s 的 %d 个方案中，%s 的发送失败最少：%s。"}
all_equal: {en: "In %s, all %d variants fail as many sends: %s.", zh: "在 %s 中，%d 个方案的发送失败数相同：%s。"}
ties: {en: "%s, though the intervals of %d more overlap with that", zh: "%s，但另有 %d 个方案的置信区间与之重叠"}
interrupted: {en: "Interrupted: these are the %d of %d seeds that had finished.", zh: "已中断：以下是 %[2]d 个种子中已完成的 %[1]d 个的结果。"}
overview: {en: "Scenario by variant", zh: "各场景与各方案"}
marks:
  en: "(-) and (+) mark what is clearly lower or higher than in the first variant. No mark means no clear difference."
  zh: "(-) 和 (+) 表示明显低于或高于第一个方案；没有标记表示无明显差异。"
figures: {en: "%s: figures", zh: "%s：数据"}
plots: {en: "%s: plots", zh: "%s：图表"}
all: {en: "%s: every metric", zh: "%s：全部指标"}
by: {en: "By %s. ", zh: "按 %s 对比。"}
some: {en: " Shown: %d of the %d variants.", zh: "图中只画出 %[2]d 个方案中的 %[1]d 个。"}
recovery: {en: "%s: recovery", zh: "%s：恢复过程"}
recovery_about:
  en: "Lines are means over %d seeds, and bands their 95%% intervals. A send counts when it started."
  zh: "曲线为 %d 个种子的均值，色带为 95%% 置信区间。每次发送按开始时刻计入。"
panel_failed: {en: "Failed sends", zh: "发送失败"}
panel_slow: {en: "Slow sends", zh: "慢发送"}
panel_share: {en: "Share of successful sends that went to %s", zh: "发往 %s 的成功发送占比"}
per_second: {en: "per second", zh: "次/秒"}
time: {en: "time (s)", zh: "时间（秒）"}
queues: {en: "%s: where the messages went", zh: "%s：消息在各队列的分布"}
queues_about: {en: "Each queue's share of the successful sends, as a mean over %d seeds.", zh: "各队列在成功发送中的占比，为 %d 个种子的均值。"}
queue_axis: {en: "queues, in route order", zh: "队列（按路由顺序）"}
even: {en: "an even share", zh: "均匀分布"}
sweep: {en: "%s: the effect of %s", zh: "%s：%s 的影响"}
sweep_about:
  en: "Means over %d seeds, with 95%% intervals. Red marks a time that some seeds did not reach within the run; they are not in its mean."
  zh: "%d 个种子的均值及 95%% 置信区间。红点表示部分种子在运行结束前未发生，这些种子不计入均值。"
never_times: {en: "never ×%d", zh: "未发生 ×%d"}
heat: {en: "%s: %s by %s", zh: "%s：%s 与 %s"}
heat_about:
  en: "Means over %d seeds; darker is worse. A * marks a time that some seeds did not reach within the run."
  zh: "%d 个种子的均值，颜色越深越差。* 表示部分种子在运行结束前未发生。"
