fault:
  en: "fault: %s"
  zh: "故障：%s"
faults:
  en: "fault under way"
  zh: "故障期间"
noFont:
  en: "no installed font has %q, so the PNG plots show boxes instead. Install Noto Sans CJK (fonts-noto-cjk) or WenQuanYi Micro Hei (fonts-wqy-microhei), or set %s to a font file. SVG and HTML use the browser's fonts."
  zh: "已安装的字体都不含 %q，PNG 图中将显示为方框。请安装 Noto Sans CJK（fonts-noto-cjk）或文泉驿微米黑（fonts-wqy-microhei），或将 %s 设为字体文件的路径。SVG 和 HTML 使用浏览器的字体。"
badFont:
  en: "the PNG plots show boxes for %q: %s=%s is not a font file that has them. Use one such as Noto Sans CJK or WenQuanYi Micro Hei."
  zh: "PNG 图中的 %q 将显示为方框：%s=%s 不是含有这些字的字体文件。请改用 Noto Sans CJK 或文泉驿微米黑等字体。"
