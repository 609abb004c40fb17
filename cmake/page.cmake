# cmake -DTEMPLATE=a.html -DSTYLE=b.css -DSCRIPTS=c.js;d.js -DOUTPUT=page -P page.cmake: one file, with the style and the
# scripts inside. Modules become one by losing their imports and exports, so no two may have a name in common.
set(script "")
foreach(file ${SCRIPTS})
  file(READ ${file} text)
  string(REGEX REPLACE "\nimport [^\n]*" "" text "${text}")
  string(REPLACE "\nexport " "\n" text "${text}")
  string(APPEND script "\n${text}")
endforeach()
file(READ ${STYLE} style)
file(READ ${TEMPLATE} page)
string(REPLACE "@STYLE@" "\n${style}" page "${page}")
string(REPLACE "@SCRIPT@" "${script}" page "${page}")
file(WRITE ${OUTPUT} "${page}")
