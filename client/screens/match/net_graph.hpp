// How the connection has done over the last few seconds.
#pragma once

#include <deque>

#include <SFML/Graphics/Color.hpp>

#include "client/link/link.hpp"

namespace fracas::screens {

class NetGraph {
 public:
  void update(Instant now, const NetStats& stats);
  void draw() const;

 private:
  struct Sample {
    float ping_ms = 0;
    float loss_percent = 0;
    float corrections = 0;  // a second
    float kilobytes_down = 0;
    float kilobytes_up = 0;
  };

  void plot(const std::string& words, float Sample::* field, float least_top,
            const sf::Color& colour) const;

  std::deque<Sample> samples_;
  NetStats last_;
  std::optional<Instant> sampled_at_;
};

}  // namespace fracas::screens
