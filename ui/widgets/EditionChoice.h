#pragma once

#include "core/view/Edition.h"
#include <QComboBox>

namespace warledger {

/// A list of editions: those that it is given, and then one for each faction and each of the players' commanders.
class EditionChoice : public QComboBox {
    Q_OBJECT

public:
    using Named = std::vector<std::pair<QString, Edition>>;

    /// The chosen one stays chosen. Any hero can be, so that one is listed even if no commander.
    void showEditions(const Campaign& campaign, const Named& first, Edition chosen);
    Edition edition() const;

private:
    std::vector<Edition> m_editions;
};

} // namespace warledger
