// Encodes moments that were read from a log into a new one. A moment carries all the texts of its
// chapter so far, and only those that a copied row names may follow it: what was said before an
// excerpt stays out of it.
#pragma once

#include "shared/log/encoder.hpp"

namespace fracas::logfile {

class ExcerptEncoder {
 public:
  explicit ExcerptEncoder(Encoder::Sink sink) : encoder_(std::move(sink)) {}

  // As `Encoder`'s.
  void add(const Moment& moment);
  void flush() { encoder_.flush(); }

 private:
  Encoder encoder_;
  Moment copy_;
};

}  // namespace fracas::logfile
