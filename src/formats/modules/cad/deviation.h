/* Open CASCADE takes a tolerance as a wish: its first answer for a sphere can stray twice as far. This header is C++.
 */
#ifndef BRN_FORMATS_MODULES_CAD_DEVIATION_H
#define BRN_FORMATS_MODULES_CAD_DEVIATION_H

#include <GeomAdaptor_Surface.hxx>
#include <Poly_Triangulation.hxx>

/* The farthest that the middle of a triangle or of a side lies from the surface, or 0 if that is within the tolerance.
 * Corners are taken on the surface, since a gap between it and the face's edges is the file's own. */
double brn_face_deviation(const GeomAdaptor_Surface &surface, const Poly_Triangulation &source, double tolerance);

#endif
