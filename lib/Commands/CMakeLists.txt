add_custom_command(OUTPUT Options.inc
  COMMAND llvm-tblgen -gen-opt-parser-defs "-I$<JOIN:${LLVM_INCLUDE_DIRS},;-I>"
          "${CMAKE_CURRENT_SOURCE_DIR}/Options.td" -o Options.inc
  DEPENDS Options.td
  COMMAND_EXPAND_LISTS VERBATIM)

cu2cl_add_library(cu2clCommands
  Arguments.cpp
  CheckCommand.cpp
  Commands.cpp
  DevicesCommand.cpp
  EmbeddingHeader.cpp
  ExplainCommand.cpp
  MigrateCommand.cpp
  Options.inc
  RecordCommand.cpp
  SplitFolder.cpp
  TranslateCommand.cpp
  TranslateRequest.cpp
  VerifyCommand.cpp
  LINK cu2clLaunchers cu2clMigrate cu2clSplit cu2clTranslate cu2clValidate cu2clVerify)
target_include_directories(cu2clCommands PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
set_property(SOURCE Commands.cpp PROPERTY COMPILE_DEFINITIONS CU2CL_VERSION="${PROJECT_VERSION}")
