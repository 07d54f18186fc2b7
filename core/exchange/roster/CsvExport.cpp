#include "core/exchange/roster/CsvExport.h"

#include "core/base/Text.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/Ledger.h"
#include "core/campaign/war/Lives.h"
#include "core/exchange/roster/Values.h"
#include "core/exchange/roster/sources/Table.h"

namespace warledger {
namespace {

// Headings and words are those that the importer knows, so they are not translated.
const char* const statisticHeadings =
    "Worth,Kind,Ascending AC,HD,Attack bonus,Morale,Mindless,Ranged,Unit size,Hidden,Unit abilities";

class Writer {
public:
    explicit Writer(const QByteArray& headings) : m_bytes("\xef\xbb\xbf" + headings + "\r\n") {}

    Writer& text(const QString& words) {
        const QString cell = tables::guarded(words.trimmed()).replace('"', "\"\"");
        return plain(cell.isEmpty() ? cell : '"' + cell + '"');
    }
    Writer& plain(const QString& word) {
        m_bytes += word.toUtf8() + ',';
        return *this;
    }
    template <class T>
    Writer& figure(T value) {
        return plain(toText(value));
    }
    template <class T>
    Writer& figure(std::optional<T> value) {
        return plain(value ? toText(*value) : QString());
    }
    Writer& flag(std::optional<bool> value) { return plain(!value ? "" : *value ? "yes" : "no"); }

    Writer& statistics(const Troop& troop) {
        const TroopStats& stats = troop.stats;
        figure(stats.worth).plain(stats.kind ? enumKey(*stats.kind) : QString()).figure(stats.ac).figure(stats.hd);
        figure(stats.attack).figure(stats.morale).flag(stats.mindless).flag(stats.ranged).figure(stats.unitSize);
        return flag(troop.hidden).text(shortForm(stats.abilities));
    }

    void endRow() {
        m_bytes.chop(1);
        m_bytes += "\r\n";
    }
    const QByteArray& bytes() const { return m_bytes; }

private:
    QByteArray m_bytes;
};

} // namespace

QByteArray troopsCsv(const Campaign& campaign, ArmyId army, Day day) {
    Writer out(QByteArray("Name,Count,") + statisticHeadings);
    for (const RosterLine& line : rosterOn(campaign, army, day).lines)
        out.text(line.troop.name).figure(line.count).statistics(line.troop).endRow();
    return out.bytes();
}

QByteArray heroesCsv(const Campaign& campaign, ArmyId army) {
    Writer out("Hero,Army,PC,General,Attack bonus,hp,Full hp,Track hp,Fighter levels,Int modifier,Wis modifier,"
               "Cha modifier,Potions,Caster level,Spell slots,Full spell slots,Status,Hidden,Notes,Battle spells");
    for (const Hero& row : campaign.heroes()) {
        const Hero hero = heroOn(campaign, row.id, campaign.today());
        if (hero.retired || (army && hero.army != army))
            continue;
        const HeroStats& stats = hero.stats;
        const auto [supplies, status] = conditionOf(campaign, hero.id, campaign.today());
        out.text(hero.name).text(campaign.nameOf(hero.army)).flag(stats.pc).flag(hero.general).figure(stats.attack);
        out.figure(supplies.hp).figure(stats.maxHp).flag(stats.tracked).figure(stats.fighterLevel);
        out.figure(stats.intelligence).figure(stats.wisdom).figure(stats.charisma).figure(supplies.potions);
        out.figure(stats.casterLevel)
            .plain(values::slotsText(supplies.spellSlots))
            .plain(values::slotsText(stats.maxSlots));
        out.plain(enumKey(status)).flag(hero.hidden).text(hero.notes).text(shortForm(stats.spells)).endRow();
    }
    return out.bytes();
}

QByteArray ledgerCsv(const Campaign& campaign, ArmyId army) {
    Writer out(QByteArray("Date,Ledger day,Name,Ledger entry,Ledger change,Balance,Army balance,Notes,") +
               statisticHeadings);
    for (const auto& [entry, balance, armyBalance] : ledgerOf(campaign, army)) {
        if (entry.day > campaign.today())
            continue;
        const Troop& troop = *campaign.find(entry.troop);
        const QString what = entry.kind <= TroopChange::Disbanded ? enumKey(entry.kind) : describe(campaign, entry);
        out.text(campaign.dateText(entry.day)).figure(entry.day).text(troop.name).text(what).figure(entry.change);
        out.figure(balance).figure(armyBalance).text(entry.note).statistics(troop).endRow();
    }
    return out.bytes();
}

} // namespace warledger
