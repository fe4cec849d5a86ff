kill:
  en: "%s was killed"
  zh: "%s 被强制终止"
stop:
  en: "%s was shut down"
  zh: "%s 正常停机"
freeze:
  en: "%s froze"
  zh: "%s 假死"
blackhole:
  en: "%s dropped off the network"
  zh: "%s 网络不通"
partition:
  en: "%s was cut off from producers"
  zh: "%s 与生产者之间网络分区"
slow:
  en: "%s turned slow"
  zh: "%s 响应变慢"
stall:
  en: "%s stalled on its commit log"
  zh: "%s 写 CommitLog 卡顿"
error:
  en: "%s began to answer with errors"
  zh: "%s 开始返回错误"
diskFull:
  en: "%s ran out of disk"
  zh: "%s 磁盘写满"
drain:
  en: "%s was drained"
  zh: "%s 被禁写"
switchMaster:
  en: "%s changed its master"
  zh: "%s 主从切换"
join:
  en: "%s joined"
  zh: "%s 加入集群"
