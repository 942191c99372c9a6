// A live match, from dialling to leaving.
#pragma once

#include "client/screens/match/play_request.hpp"

namespace fracas::screens {

struct Client;

void open_match(Client& client, const PlayRequest& request);

}  // namespace fracas::screens
