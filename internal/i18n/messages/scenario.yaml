valid:
  en: "%s is valid, and makes about %d sends."
  zh: "%s 有效，预计发送约 %d 次。"
assumed:
  en: "assumed %s"
  zh: "默认值 %s"
