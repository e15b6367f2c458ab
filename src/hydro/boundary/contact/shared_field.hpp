#pragma once

#include "hydro/boundary/contact/surface.hpp"

namespace rankine::contact {

/// A value for each of this rank's faces, and for those of other ranks that the search has brought.
template <class T>
struct SharedField : Field<Face, T> {
  SharedField(const Surface& surface, const Communicator& comm, const HaloPlan& plan)
      : Field<Face, T>(surface.shapes.queue(), "contact::impulses", surface.shapes.size()),
        halo(this->queue(), comm, this->label(), plan) {}
  void share() { halo.synchronize(*this); }

  Halo<T> halo;
};

}  // namespace rankine::contact
