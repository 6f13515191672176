#include "app/command_line.h"

int main(int argc, char** argv) { return umpire::app::RunCommandLine(argc, argv); }
