// Until client.hpp includes the new header.
#pragma once

#include "client/sound/speaker.hpp"
