#include "client/link/link.hpp"
