#include "stb_rect_pack.h"

void drive_stbrp_pack_rects(void) {
  stbrp_context context;
  stbrp_node nodes[16];
  stbrp_rect rectangles[16] = {0};
  const int width = between(1, 64), height = between(1, 64), count = between(0, BOUND(16, 3));
  stbrp_init_target(&context, width, height, nodes, between(1, BOUND(16, 3)));
  stbrp_setup_heuristic(&context, between(0, 1));
  stbrp_setup_allow_out_of_mem(&context, between(0, 1));
  for (int i = 0; i < count; i++) {
    rectangles[i].w = between(0, 70);
    rectangles[i].h = between(0, 70);
  }
  stbrp_pack_rects(&context, rectangles, count);
}
