#include "ui/widgets/EditionChoice.h"

#include "core/base/Text.h"
#include "core/campaign/war/Letters.h"
#include "ui/widgets/Controls.h"

namespace warledger {

void EditionChoice::showEditions(const Campaign& campaign, const Named& first, Edition chosen) {
    const QSignalBlocker quiet(this);
    setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    clear();
    m_editions.clear();
    const auto add = [&](Edition edition, const QString& text, const QIcon& icon = {}) {
        addItem(icon, text);
        m_editions.push_back(edition);
    };
    for (const auto& [text, edition] : first)
        add(edition, text);
    for (const Faction* faction : factionsWithEditions(campaign))
        add(Edition(faction->id), fill(tr("For %1"), faction->name), swatchIcon(QColor(faction->colour)));
    for (const HeroId hero : commandersOf(campaign))
        add(Edition(hero), fill(tr("For %1"), campaign.nameOf(hero)));
    if (const QString reader = readerOf(campaign, chosen);
        !reader.isEmpty() && std::ranges::count(m_editions, chosen) == 0)
        add(chosen, fill(tr("For %1"), reader));
    // An edition that is gone must not become the GM's.
    const auto found =
        std::ranges::find(m_editions, std::ranges::count(m_editions, chosen) > 0 ? chosen : Edition(Audience::Players));
    setCurrentIndex(static_cast<int>(found - m_editions.begin()));
}

Edition EditionChoice::edition() const {
    return currentIndex() < 0 ? Edition(Audience::Players) : m_editions.at(static_cast<std::size_t>(currentIndex()));
}

} // namespace warledger
