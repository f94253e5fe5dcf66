cu2cl_add_library(cu2clTranslate Libraries.cpp Translate.cpp LINK cu2clFrontend cu2clTransforms cu2clEmit)
