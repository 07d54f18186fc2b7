// The messages that concern a whole source: unused columns, assumed conventions, and guesses that may be far out.

#include "core/exchange/roster/RowReader.h"

namespace warledger {
namespace {

void reportColumns(SheetContext& context, const std::vector<Field>& fields) {
    constexpr Field ofHeroes[] = {Field::Class,  Field::FighterLevel, Field::Int,      Field::Wis,
                                  Field::Cha,    Field::Pc,           Field::Tracked,  Field::Potions,
                                  Field::Slots,  Field::CasterLevel,  Field::MaxSlots, Field::General,
                                  Field::Status, Field::Notes,        Field::Spells};
    constexpr Field ofTroops[] = {
        Field::Count,  Field::Worth,        Field::Kind,   Field::Ac,       Field::AscendingAc, Field::DescendingAc,
        Field::Morale, Field::Mindless,     Field::Ranged, Field::UnitSize, Field::Appearing,   Field::Movement,
        Field::Size,   Field::CreatureType, Field::Units,  Field::Fly,      Field::Con,         Field::Abilities};
    const bool anyHero = std::ranges::any_of(context.result.rows, &ImportRow::isHero);
    const bool anyTroop = !std::ranges::all_of(context.result.rows, &ImportRow::isHero);
    QStringList unused;
    QStringList needless;
    for (qsizetype at = 0; at < std::ssize(fields); ++at) {
        if (fields[at] == Field::Ignored)
            unused.append(cutTo(context.sheet.headings[at], 40));
        else if ((!anyHero && std::ranges::count(ofHeroes, fields[at]) > 0) ||
                 (!anyTroop && std::ranges::count(ofTroops, fields[at]) > 0))
            needless.append(context.sheet.headings[at]);
    }
    if (!unused.isEmpty())
        context.warn(unused.size() == 1 ? Text::tr("This column is not used: %1.")
                                        : Text::tr("These columns are not used: %1."),
                     unused.join(", "));
    if (!needless.isEmpty())
        context.say(Severity::Note, fill(anyHero ? Text::tr("Heroes have no use for these columns: %1.")
                                                 : Text::tr("Troops have no use for these columns: %1."),
                                         listOfSome(needless)));
}

void reportConventions(SheetContext& context) {
    const Findings& found = context.found;
    QString armour = fill(Text::tr("Armour class is read as descending (lower is better), and taken from %1."),
                          context.options.armourBase);
    if (found.ascending > 0 && found.descending > 0 && context.sheet.parts.size() > 1)
        armour =
            fill(Text::tr("Armour class is read file by file: as ascending for %1 rows, and as descending for %2."),
                 found.ascending, found.descending);
    else if (found.ascending > 0)
        armour = Text::tr("Armour class is read as ascending (higher is better).");
    if (found.mayCountFromZero)
        armour += Text::tr(" If the unarmoured have AC 0, as in ACKS, choose \"Up from 0\" (--armour from0).");
    if (!context.options.armour && found.ascending + found.descending > 0)
        context.warn(armour);
    if (context.result.abilities && !context.options.abilities)
        context.warn(context.result.abilities == AbilityScale::Fifth
                         ? Text::tr("Int, Wis and Cha are read as scores, with fifth-edition modifiers (12 gives +1).")
                         : Text::tr("Int, Wis and Cha are read as scores, with old-school modifiers (13 gives +1)."));
    if (found.hasMoraleOn2d10 && !context.options.morale)
        context.warn(Text::tr("The morale scores seem to be the second edition's, on 2d10. Each becomes the score that "
                              "holds as often on 2d6, so that 11 is 7."));
}

void reportGuesses(SheetContext& context) {
    const Findings& found = context.found;
    for (const auto& [pattern, names] : found.guesses)
        context.warn(pattern, listOfSome(names, 8));
    if (2 * found.attackFromFifthHd > found.withStatistics)
        context.warn(Text::tr("The source gives no attack bonus for %1 of its creatures. It comes from the HD by the "
                              "old-school rule, which can be far out for a later edition."),
                     found.attackFromFifthHd);
    // Where most creatures state a figure, one that does not has more likely lost it than never had it.
    for (const auto& [field, names] : found.lacking) {
        if (2 * names.size() <= found.withStatistics && field == Field::Attack)
            context.warn(Text::tr("No attack bonus was found for these, so it comes from their HD: %1."),
                         listOfSome(names, 10));
        else if (2 * names.size() <= found.withStatistics)
            context.warn(Text::tr("No %1 was found for these, so they get an ordinary soldier's: %2."),
                         field == Field::Morale ? Text::tr("morale score") : label(field), listOfSome(names, 10));
        else if (field == Field::Morale)
            context.warn(names.size() == 1 ? Text::tr("%1 creature has no morale score, and gets 7.")
                                           : Text::tr("%1 creatures have no morale score, and get 7."),
                         names.size());
    }
}

void reportDefaults(SheetContext& context, const std::vector<Field>& fields) {
    const auto unused = std::ranges::count(fields, Field::Ignored);
    const bool isCounted = std::ranges::count(fields, Field::Count) + std::ranges::count(fields, Field::Units) > 0;
    QStringList missing;
    for (const auto& [field, without] : context.found.without)
        if (2 * without > context.found.troops)
            missing.append(label(field));
    // A plain list of names and counts never meant to give statistics, so its defaults are no surprise.
    if (!missing.isEmpty() && (!isCounted || context.found.withStatistics > 0 || unused > 1))
        context.warn(Text::tr("Most troops take an ordinary soldier's value for: %1. %2"), missing.join(", "),
                     unused == 0
                         ? Text::tr("The source does not give them, or not under a label that Warledger knows.")
                         : Text::tr("They may be in a column that is not used: if so, give that column its meaning."));
}

} // namespace

void accountForSheet(SheetContext& context, const std::vector<ImportField>& fields) {
    if (!std::ranges::all_of(context.sheet.parts, &SourcePart::ownExport))
        reportColumns(context, fields);
    reportConventions(context);
    reportGuesses(context);
    reportDefaults(context, fields);
}

} // namespace warledger
