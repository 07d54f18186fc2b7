// What is said once for a whole source: the columns that went unused, the conventions that were assumed, and the
// guesses that can be far out.

#include "core/base/Cut.h"
#include "core/exchange/roster/RowReader.h"

#include <algorithm>

namespace warledger {
namespace {

using Field = ImportField;

class Accountant {
public:
    Accountant(SheetContext& context, const std::vector<Field>& fields)
        : m_context(context), m_found(context.found), m_fields(fields) {}

    void run() {
        columns();
        conventions();
        guesses();
        gaps();
        defaults();
    }

private:
    void warn(const QString& text) { m_context.result.messages.push_back({Severity::Warning, text}); }

    void columns() {
        constexpr Field ofHeroes[] = {Field::Class,  Field::FighterLevel, Field::Int,      Field::Wis,
                                      Field::Cha,    Field::Pc,           Field::Tracked,  Field::Potions,
                                      Field::Slots,  Field::CasterLevel,  Field::MaxSlots, Field::General,
                                      Field::Status, Field::Notes};
        constexpr Field ofTroops[] = {
            Field::Count,  Field::Worth,        Field::Kind,   Field::Ac,       Field::AscendingAc, Field::DescendingAc,
            Field::Morale, Field::Mindless,     Field::Ranged, Field::UnitSize, Field::Appearing,   Field::Movement,
            Field::Size,   Field::CreatureType, Field::Units,  Field::Fly,      Field::Con};
        const SourceSheet& sheet = m_context.sheet;
        if (std::ranges::all_of(sheet.parts, &SourcePart::ownExport))
            return;
        const bool anyHero = std::ranges::any_of(m_context.result.rows, &ImportRow::isHero);
        const bool anyTroop = !std::ranges::all_of(m_context.result.rows, &ImportRow::isHero);
        QStringList needless;
        for (qsizetype at = 0; at < std::ssize(m_fields); ++at) {
            if (m_fields[at] == Field::Ignored)
                m_unused.append(cutTo(sheet.headings[at], 40));
            else if ((!anyHero && std::ranges::count(ofHeroes, m_fields[at]) > 0) ||
                     (!anyTroop && std::ranges::count(ofTroops, m_fields[at]) > 0))
                needless.append(sheet.headings[at]);
        }
        if (!m_unused.isEmpty())
            warn(fill(m_unused.size() == 1 ? Text::tr("This column is not used: %1.")
                                           : Text::tr("These columns are not used: %1."),
                      m_unused.join(", ")));
        if (!needless.isEmpty() && anyHero != anyTroop)
            m_context.result.messages.push_back(
                {Severity::Note, fill(anyHero ? Text::tr("Heroes have no use for these columns: %1.")
                                              : Text::tr("Troops have no use for these columns: %1."),
                                      listOfSome(needless))});
    }

    void conventions() {
        const ImportOptions& options = m_context.options;
        const RosterImport& result = m_context.result;
        if (!options.armour && m_found.ascending > 0 && m_found.descending > 0 && m_context.sheet.parts.size() > 1)
            warn(fill(Text::tr("Armour class is read file by file: as ascending for %1 of the rows, and as descending "
                               "for %2."),
                      m_found.ascending, m_found.descending));
        else if (!options.armour && m_found.ascending + m_found.descending > 0)
            warn(m_found.ascending > 0
                     ? Text::tr("Armour class is read as ascending (higher is better).")
                     : fill(Text::tr("Armour class is read as descending (lower is better), and taken from %1."),
                            options.armourBase));
        if (result.abilities && !options.abilities)
            warn(result.abilities == AbilityScale::Fifth
                     ? Text::tr("Int, Wis and Cha are read as scores, with fifth-edition modifiers (12 gives +1).")
                     : Text::tr("Int, Wis and Cha are read as scores, with old-school modifiers (13 gives +1)."));
        if (m_found.moraleOn2d10 > 0 && !options.morale)
            warn(Text::tr(
                "The morale scores seem to be the second edition's, on 2d10. Each becomes the score that holds "
                "as often on 2d6, so that 11 is 7."));
    }

    void guesses() {
        if (!m_found.countFromName.isEmpty())
            warn(fill(
                Text::tr(
                    "There is no column of counts, so the number before each of these names is taken for one: %1."),
                listOfSome(m_found.countFromName, 8)));
        if (!m_found.hdFromSize.isEmpty())
            warn(fill(Text::tr("The source gives no HD for %1. They are worked out from hp, size and Con, as in the "
                               "fifth edition."),
                      listOfSome(m_found.hdFromSize, 8)));
        if (!m_found.hdFromHp.isEmpty())
            warn(fill(Text::tr("The source gives no HD for %1. They are guessed from hp, and can be far out: give the "
                               "dice, as in 22 (4d8+4), or both size and Con."),
                      listOfSome(m_found.hdFromHp, 8)));
        if (2 * m_found.attackFromFifthHd > m_found.withStatistics)
            warn(fill(Text::tr("The source gives no attack bonus for %1 of its creatures. It comes from the HD by the "
                               "old-school rule, "
                               "which can be far out for a later edition."),
                      m_found.attackFromFifthHd));
    }

    /// Where most creatures state a figure, one that does not has more likely lost it than never had it.
    void gaps() {
        for (const auto& [field, names] : m_found.lacking) {
            if (2 * names.size() <= m_found.withStatistics)
                warn((field == Field::Attack
                          ? Text::tr("No attack bonus was found for these, so it comes from their HD:")
                          : fill(Text::tr("No %1 was found for these, so they get an ordinary soldier's:"),
                                 field == Field::Morale ? Text::tr("morale score") : label(field))) +
                     ' ' + listOfSome(names, 10) + '.');
            else if (field == Field::Morale)
                warn(fill(names.size() == 1 ? Text::tr("%1 creature has no morale score, and gets 7.")
                                            : Text::tr("%1 creatures have no morale score, and get 7."),
                          names.size()));
        }
    }

    /// A plain muster of names and counts never meant to give statistics, so its defaults are no surprise.
    void defaults() {
        const bool isMuster =
            std::ranges::count(m_fields, Field::Count) + std::ranges::count(m_fields, Field::Units) > 0;
        if (isMuster && m_found.withStatistics == 0 && m_unused.size() < 2)
            return;
        QStringList missing;
        for (const auto& [without, field] :
             {std::pair(m_found.withoutAc, Field::Ac), std::pair(m_found.withoutHd, Field::Hd),
              std::pair(m_found.withoutAttack, Field::Attack)})
            if (2 * without > m_found.troops)
                missing.append(label(field));
        if (missing.isEmpty())
            return;
        warn(fill(Text::tr("Most troops take an ordinary soldier's value for: %1."), missing.join(", ")) + ' ' +
             (m_unused.isEmpty()
                  ? Text::tr("The source does not give them, or not under a label that Warledger knows.")
                  : Text::tr("They may be in a column that is not used: if so, give that column its meaning.")));
    }

    SheetContext& m_context;
    const Findings& m_found;
    const std::vector<Field>& m_fields;
    QStringList m_unused;
};

} // namespace

void accountForSheet(SheetContext& context, const std::vector<ImportField>& fields) {
    Accountant(context, fields).run();
}

} // namespace warledger
