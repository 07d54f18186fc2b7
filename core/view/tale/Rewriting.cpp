#include "core/view/tale/Rewriting.h"

#include "core/base/Text.h"
#include "core/campaign/Aftermath.h"
#include "core/view/knowledge/Knowledge.h"

#include <QCryptographicHash>

namespace warledger {

QString basisOfTale(const Campaign& campaign, BattleId id, const Battle* battle) {
    QByteArray facts;
    const auto add = [&facts](auto... figures) {
        ((facts += QByteArray::number(static_cast<qint64>(figures)) + ' '), ...);
    };
    std::optional<Aftermath> aftermath;
    if (battle) {
        for (const Entry* entry : battle->entries()) {
            const auto* roll = entry->action.as<action::Roll>();
            add(entry->round, entry->events.size(), roll ? roll->value : 0,
                entry->awaited ? entry->awaited->bonus.total : 0);
        }
        aftermath = standingAftermath(campaign, id, *battle);
    } else if (const BattleRecord* record = campaign.find(id); record && record->draft && record->isDecided()) {
        aftermath = appliedAftermath(campaign, id, record->draft->forces);
    }
    if (aftermath) {
        add(aftermath->sides[FirstSide].fate, aftermath->sides[SecondSide].fate);
        for (const TroopAftermath& line : aftermath->troops)
            add(line.troop.count, line.losses.total(), line.losses.captured);
        for (const HeroAftermath& hero : aftermath->heroes)
            add(hero.after.hp == 0, hero.fate.value_or(HeroFate::Lives));
    }
    constexpr int digits = 16;
    return QString::fromLatin1(QCryptographicHash::hash(facts, QCryptographicHash::Sha256).toHex().first(digits));
}

Status rewriteTale(Campaign& campaign, BattleId id, const Battle* battle, const QString& text,
                   const QString& playersText) {
    if (!campaign.find(id))
        return fail(Text::tr("That battle is not in the campaign."));
    BattleRecord record = *campaign.find(id);
    record.tale = RewrittenTale{text.trimmed(), playersText.trimmed(), basisOfTale(campaign, id, battle)};
    if (record.tale->text.isEmpty() && record.tale->playersText.isEmpty())
        record.tale.reset();
    campaign.put(record);
    return {};
}

void applyRewriting(Tale& tale, const Knowledge& known, const BattleRecord& record, const Battle* battle) {
    if (!record.tale)
        return;
    const QString& text = known.isGm() ? record.tale->text : record.tale->playersText;
    if (!text.isEmpty())
        tale = {.paragraphs = paragraphsOf(text), .rewritten = true};
    tale.outdated = known.isGm() && record.tale->basis != basisOfTale(known.campaign(), record.id, battle);
}

QStringList paragraphsOf(const QString& text) {
    QStringList paragraphs = text.split('\n');
    for (QString& paragraph : paragraphs)
        paragraph = paragraph.trimmed();
    paragraphs.removeAll(QString());
    return paragraphs;
}

} // namespace warledger
