chose:
  en: "%s:%d: at %d ms, chose %s"
  zh: "%s:%d：%d ms 时选中 %s"
differs:
  en: "%s:%d: at %d ms, chose %s, but the trace has %s"
  zh: "%s:%d：%d ms 时选中 %s，但记录为 %s"
allMatch:
  en: "every recorded decision matches (%d)"
  zh: "记录的 %d 次选择全部一致"
someDiffer:
  en: "recorded decisions differ (%d of %d)"
  zh: "有 %d 次选择与记录不一致（共 %d 次）"
noneRecorded:
  en: "no decision is recorded, so none was compared (%d made)"
  zh: "共选择 %d 次；没有记录结果，未作比较"
total:
  en: "%d traces: %s"
  zh: "共 %d 份记录：%s"
