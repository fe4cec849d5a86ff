space:
  en: " "
  zh: ""
seen:
  en: "Messages stored by the brokers: %s. Extra copies of them: %s."
  zh: "Broker 共存储 %s 条消息，另有 %s 份重复。"
noSends:
  en: "No send started in the time that counts."
  zh: "统计时段内没有任何发送。"
failedAndSlow:
  en: "%s of %s sends failed (%s), and %s took %s or more."
  zh: "%[2]s 次发送中有 %[1]s 次失败（%[3]s），%[4]s 次耗时达到 %[5]s。"
failed:
  en: "%s of %s sends failed (%s)."
  zh: "%[2]s 次发送中有 %[1]s 次失败（%[3]s）。"
slow:
  en: "No send failed, but %s of %s took %s or more."
  zh: "没有发送失败，但 %[2]s 次中有 %[1]s 次耗时达到 %[3]s。"
onlyLost:
  en: "No caller saw a failure, but %s of %s messages were never stored."
  zh: "调用方没有看到失败，但 %[2]s 条消息中有 %[1]s 条从未写入 Broker。"
lost:
  en: "Of the sends that seemed to succeed, %s never reached a broker's store."
  zh: "看似成功的发送中，有 %s 条从未写入 Broker。"
clean:
  en: "No send failed or was slow, out of %s."
  zh: "%s 次发送全部成功，且没有慢发送。"
worstOf:
  en: "The worst of %d faults:"
  zh: "%d 次故障中最严重的一次："
faultFor:
  en: "%s at %s, for %s."
  zh: "第 %[2]s，%[1]s，持续 %[3]s。"
faultAt:
  en: "%s at %s."
  zh: "第 %[2]s，%[1]s。"
faultForever:
  en: "%s at %s, for the rest of the run."
  zh: "第 %[2]s，%[1]s，直到运行结束。"
otherFault:
  en: "%s met a fault (%s)"
  zh: "%s 发生故障（%s）"
worstProducer:
  en: "The slowest producer to recover was %s."
  zh: "恢复最慢的生产者是 %s。"
notAvoided:
  en: "The producer did not isolate it or drop it from the route."
  zh: "生产者没有规避它，也没有把它从路由中摘除。"
avoidedAtOnce:
  en: "The producer was avoiding it from the start."
  zh: "生产者从一开始就在规避它。"
dropped:
  en: "It left the producer's route after %s."
  zh: "%s 后，路由刷新将它摘除。"
isolated:
  en: "The producer isolated it after %s."
  zh: "%s 后，生产者开始规避它。"
notCleared:
  en: "Sends were still failing or slow at the end of the run."
  zh: "直到运行结束，仍有发送失败或缓慢。"
cleared:
  en: "The last failed or slow send started %s after the fault began."
  zh: "最后一次失败或缓慢的发送始于故障发生后 %s。"
notRejoined:
  en: "After the fault ended, the broker was not back in use by the end of the run."
  zh: "故障结束后，直到运行结束，该 Broker 都没有恢复使用。"
notRebalanced:
  en: "The broker was back in use %s after the fault ended, but did not regain its fair share within the run."
  zh: "故障结束 %s 后该 Broker 恢复使用，但直到运行结束都没有回到应有的份额。"
rejoined:
  en: "The broker was back in use, with its fair share, %s after the fault ended."
  zh: "故障结束 %s 后该 Broker 恢复使用，并回到应有的份额。"
rebalanced:
  en: "The broker was back in use %s after the fault ended, and had its fair share after %s."
  zh: "故障结束 %s 后该 Broker 恢复使用，%s 后回到应有的份额。"
brokerView:
  en: "Brokers cannot see failed sends or the callers' latency: look for those in your application."
  zh: "Broker 看不到失败的发送和调用方的耗时，这些请在应用侧查看。"
failedButStored:
  en: "Brokers stored %s of the failed sends anyway, so sending again would make duplicates."
  zh: "失败的发送中有 %s 条其实已经写入，业务重发会造成重复。"
duplicates:
  en: "A retry stored an extra copy of a message %s."
  zh: "重试造成消息重复写入 %s。"
callbacks:
  en: "A callback ran again for the same send %s."
  zh: "同一次发送的回调被重复执行 %s。"
needless:
  en: "A broker was isolated %s when it had no fault, or no longer had one."
  zh: "没有故障或故障已结束的 Broker 被规避了 %s。"
once:
  en: "once"
  zh: "1 次"
times:
  en: "%s times"
  zh: "%s 次"
skew:
  en: "Queue %s ran hot, with %s of the messages where an even spread gives %s."
  zh: "消息倾斜：队列 %s 承担了 %s 的消息，均匀分布应为 %s。"
forProducer:
  en: "For %s: %s"
  zh: "%s：%s"
overlap:
  en: "Another fault overlapped this one, and may be behind some of those sends."
  zh: "期间还有其他故障重叠，部分失败或缓慢的发送可能由它们造成。"
missed:
  en: "The run missed %d of %d expect lines."
  zh: "%[2]d 项预期中有 %[1]d 项未满足。"
