/* Uses the shared library from C: a fall of 5 at gravity 10 ends at 10, and half of that is left. */
#include <carom/carom.h>
#include <stdio.h>

int main(void) {
  carom_world* world = NULL;
  const carom_event* events = NULL;
  size_t count = 0;
  if (carom_world_from_scene("[[ball]]", &world) != CAROM_BAD_VALUE) return 1;
  if (carom_world_from_scene("gravity = [0, -10]\n"
                             "ball = [{position = [0, 6], radius = 1, restitution = 0.5}]\n"
                             "wall = [{line = [[0, 0], [1, 0]]}]",
                             &world) != CAROM_OK ||
      carom_advance(world, 1.5, NULL, 0, NULL) != CAROM_OK ||
      carom_events(world, sizeof *events, &events, &count) != CAROM_OK || count != 1) {
    return 1;
  }
  const double speed = events[0].velocity.y;
  printf("leaves at %g\n", speed);
  carom_world_destroy(world);
  return speed == 5 ? 0 : 1;
}
