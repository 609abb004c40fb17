/* Under a load that one pass cannot hold, threads pull a triangle far into a body in every tick, and its contact puts
 * it back. The two are then a spring, which is stiffer wherever a triangle's contact joins those of the particles. Such
 * contacts come and go, and a spring that stiffens once it is stretched gives back more than it took. Beside a pin, a
 * contact is also a lever that flings the free corner.
 *
 * So a triangle's corners move only so far. And where a body is thick enough for the particles to bear it, an
 * overloaded triangle may slow it but not throw it back. */
#include "physics/soft/work.h"

/* In cells. */
#define MOST_MOVE 0.5
#define MOST_SPRUNG_MOVE 0.005
#define THICK_CORE 0.6 /* A ball of this radius does not pass between four particles. */

BrnDVec3 brn_triangle_push_allowed(const BrnSoft *soft, const BrnSoftFacet *facet, const BrnSoftPartner *partner,
                                   BrnDVec3 arm, BrnDVec3 push, double closing) {
    double lever = 0;
    for (int i = 0; i < 3; i++)
        lever = brn_max(lever, facet->weights[i] * soft->inverse_mass[facet->corners[i]]);
    bool throws = partner->body->form->core_radius > THICK_CORE * soft->cell &&
                  brn_d3_dot(brn_partner_velocity(partner, arm), push) < 0;
    double most = 3 * brn_max(closing, 0) + (throws ? MOST_SPRUNG_MOVE : MOST_MOVE) * soft->cell;
    double move = brn_d3_length(push) * lever;
    return move > most ? brn_d3_scale(push, most / move) : push;
}
