unknown:
  en: "unknown language %q: use en or zh"
  zh: "未知语言 %q：请使用 en 或 zh"
