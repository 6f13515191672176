// Usage: rtsp_server PORT FILE.mp4    Serves the file's H.264 at rtsp://127.0.0.1:PORT/table.
#include <gst/rtsp-server/rtsp-server.h>

#include <string>

int main(int count, char** arguments) {
  if (count != 3) return 2;
  gst_init(nullptr, nullptr);
  GstRTSPServer* server = gst_rtsp_server_new();
  gst_rtsp_server_set_address(server, "127.0.0.1");
  gst_rtsp_server_set_service(server, arguments[1]);
  GstRTSPMediaFactory* factory = gst_rtsp_media_factory_new();
  const std::string pipeline =
      std::string("( filesrc location=\"") + arguments[2] + "\" ! qtdemux ! rtph264pay name=pay0 )";
  gst_rtsp_media_factory_set_launch(factory, pipeline.c_str());
  gst_rtsp_media_factory_set_protocols(factory, GST_RTSP_LOWER_TRANS_TCP);
  gst_rtsp_mount_points_add_factory(gst_rtsp_server_get_mount_points(server), "/table", factory);
  if (gst_rtsp_server_attach(server, nullptr) == 0) return 1;
  g_main_loop_run(g_main_loop_new(nullptr, FALSE));
}
