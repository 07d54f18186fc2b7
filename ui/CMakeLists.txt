warledger_library(wl_ui FOLDERS . LINKS wl_core Qt6::Widgets Qt6::PrintSupport Qt6::Concurrent PRECOMPILE <QtWidgets>)
set_target_properties(wl_ui PROPERTIES AUTOMOC ON)
warledger_resources(wl_ui icons)
warledger_resources(wl_ui theme)
