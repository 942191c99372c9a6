// Where a page of the match's menu leads.
#pragma once

namespace fracas::screens {

enum class PageExit { none, to_menu, to_match };

}  // namespace fracas::screens
