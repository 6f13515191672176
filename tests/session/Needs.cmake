# Unoptimised, the names of the set-up's edits overflow a Windows object file.
if(WIN32)
  target_compile_options(test_session PRIVATE -O1)
endif()
