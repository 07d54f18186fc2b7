#pragma once

class QWidget;

namespace warledger {

/// Makes Tab follow the layouts under `root`. Qt puts a control that is made late at the end of the window's order, so
/// call this after adding some to a page that is already built.
void orderTabsByLayout(QWidget* root);

} // namespace warledger
