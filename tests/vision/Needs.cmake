# The RTSP test needs a real server: GStreamer's where its library is installed, else MediaMTX.
pkg_check_modules(RtspServer QUIET IMPORTED_TARGET gstreamer-rtsp-server-1.0)
if(WIN32)
  # Under Wine it is the one that the usual build made.
  target_compile_definitions(test_vision PRIVATE UMPIRE_RTSP_SERVER="${PROJECT_SOURCE_DIR}/build/tests/rtsp_server")
elseif(RtspServer_FOUND)
  add_executable(rtsp_server servers/rtsp_server.cpp)
  target_link_libraries(rtsp_server PRIVATE PkgConfig::RtspServer)
  add_dependencies(test_vision rtsp_server)
  target_compile_definitions(test_vision PRIVATE UMPIRE_RTSP_SERVER="$<TARGET_FILE:rtsp_server>")
endif()
