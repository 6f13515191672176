set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

if(NOT MSVC)
  # -O3 lengthens the build, and pays only in the pixel loops, which ask for it themselves.
  string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
  # Designated initializers leave fields at their defaults on purpose.
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                      -Wno-missing-field-initializers)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC raises these falsely inside std::string and std::optional (its bugs 105329 and 80635).
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
  endif()
endif()
set(CMAKE_COMPILE_WARNING_AS_ERROR ${UMPIRE_WERROR})

if(UMPIRE_SANITIZE)
  add_compile_options(-fsanitize=${UMPIRE_SANITIZE} -fno-sanitize-recover=all -g1 -UNDEBUG)
  add_link_options(-fsanitize=${UMPIRE_SANITIZE})
endif()

# Makes the library `name` from every source file at or below the calling folder.
function(umpire_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
endfunction()
