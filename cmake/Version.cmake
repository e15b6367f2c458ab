# Run as a script: writes OUTPUT with the version, the commit the compiler and its flags.
if(EXISTS ${SOURCE}/.git)
  execute_process(COMMAND git -C ${SOURCE} describe --always --dirty --abbrev=12
    OUTPUT_VARIABLE COMMIT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if(NOT COMMIT)
  set(COMMIT unknown)
endif()
file(CONFIGURE OUTPUT ${OUTPUT} CONTENT [[
#pragma once
#define RANKINE_VERSION "@VERSION@"
#define RANKINE_COMMIT "@COMMIT@"
#define RANKINE_COMPILER "@COMPILER@"
#define RANKINE_FLAGS R"flags(@FLAGS@)flags"
]])
