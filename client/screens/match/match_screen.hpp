// A live match, from dialling to leaving.
#pragma once

#include "client/screens/match/venue.hpp"

namespace fracas::screens {

struct Client;

void open_match(Client& client, const Venue& venue);

}  // namespace fracas::screens
