#include "core/base/Limits.h"
#include "core/battle/Wording.h"
#include "core/exchange/roster/Readers.h"
#include "core/exchange/roster/Roster.h"

namespace warledger {
namespace {

template <class T, class Target>
Status take(const values::Reading<T>& reading, const QString& typed, Target& target) {
    if (!reading.value)
        return fail(fill("\"%1\" %2.", typed, reading.doubt.isEmpty() ? Text::tr("is not a number") : reading.doubt));
    target = *reading.value;
    return {};
}

/// Anything too large stays too large for the limits that validate() keeps.
template <class Target>
Status takeWhole(const QString& typed, Target& target) {
    Count figure = 0;
    WL_TRY(take(values::readCount(typed), typed, figure));
    target = static_cast<int>(std::clamp<Count>(figure, -limits::count, limits::count));
    return {};
}

Status setOnTroop(ImportedTroop& troop, Field field, const QString& typed) {
    TroopStats& stats = troop.stats;
    switch (field) {
    case Field::Name: troop.name = typed; return validateName(typed);
    case Field::Count:
        if (!troop.history.empty())
            return fail(Text::tr("This count is the sum of a ledger."));
        WL_TRY(take(values::readCount(typed), typed, troop.count));
        return validateCount(troop.count);
    case Field::Worth: return take(values::readNumber(typed), typed, stats.worth);
    case Field::Hd: return take(values::readNumber(typed), typed, stats.hd);
    case Field::Kind:
        return take<UnitKind>({values::readKind(typed), Text::tr("is not a kind of unit")}, typed, stats.kind);
    case Field::Ac: return takeWhole(typed, stats.ac);
    case Field::Attack: return takeWhole(typed, stats.attack);
    case Field::UnitSize: return takeWhole(typed, stats.unitSize);
    case Field::Morale:
        stats.mindless = !typed.isEmpty() && Text::tr("mindless").startsWith(typed, Qt::CaseInsensitive);
        return stats.mindless ? Status() : takeWhole(typed, stats.morale);
    default: return {};
    }
}

Status setOnHero(Hero& hero, HeroSupplies& supplies, ImportField field, const QString& typed) {
    HeroStats& stats = hero.stats;
    switch (field) {
    case Field::Name: hero.name = typed; return validateName(typed);
    case Field::Pc: return take<bool>({values::readFlag(typed), Text::tr("is neither PC nor NPC")}, typed, stats.pc);
    case Field::Attack: return takeWhole(typed, stats.attack);
    case Field::Hp:
        stats.tracked = true;
        WL_TRY(takeWhole(typed.section('/', 0, 0), supplies.hp));
        return takeWhole(typed.section('/', -1), stats.maxHp);
    case Field::FighterLevel: return takeWhole(typed, stats.fighterLevel);
    case Field::CasterLevel: return takeWhole(typed, stats.casterLevel);
    case Field::Int: return takeWhole(typed, stats.intelligence);
    case Field::Wis: return takeWhole(typed, stats.wisdom);
    case Field::Cha: return takeWhole(typed, stats.charisma);
    default: return {};
    }
}

} // namespace

const CellMark* ImportRow::mark(ImportField field) const {
    const CellMark* gravest = nullptr;
    for (const CellMark& each : marks)
        if (each.field == field && (!gravest || each.kind > gravest->kind))
            gravest = &each;
    return gravest;
}

bool ImportRow::isFaulty() const {
    return std::ranges::find(marks, CellMark::Error, &CellMark::kind) != marks.end();
}

bool ImportRow::gives(ImportField field) const {
    return std::ranges::none_of(
        marks, [&](const CellMark& each) { return each.field == field && each.kind == CellMark::Default; });
}

QStringList RosterImport::texts(Severity severity) const {
    QStringList found;
    for (const ImportMessage& message : messages)
        if (message.severity == severity)
            found.append(message.text);
    return found;
}

QString ImportRow::text(ImportField field) const {
    const Creature creature = troop.stats.creature();
    switch (field) {
    case Field::Name: return name();
    case Field::Count: return toText(troop.count);
    case Field::Worth: return toText(troop.stats.worth);
    case Field::Kind: return label(creature.kind);
    case Field::Ac: return toText(creature.ac);
    case Field::Hd: return toText(creature.hd);
    case Field::Attack: return signedText(isHero ? hero.stats.attack : creature.attack);
    case Field::Morale: return creature.mindless ? Text::tr("mindless") : toText(creature.morale);
    case Field::UnitSize: return toText(troop.stats.individualsPerUnit());
    case Field::Pc: return hero.stats.pc ? Text::tr("PC") : Text::tr("NPC");
    case Field::Hp:
        return hero.stats.tracked ? fill("%1/%2", condition.supplies.hp, hero.stats.maxHp) : Text::tr("not tracked");
    case Field::FighterLevel: return toText(hero.stats.fighterLevel);
    case Field::CasterLevel: return toText(hero.stats.casterLevel);
    case Field::Int: return signedText(hero.stats.intelligence);
    case Field::Wis: return signedText(hero.stats.wisdom);
    case Field::Cha: return signedText(hero.stats.charisma);
    default: return {};
    }
}

const std::vector<ImportField>& shownFields(bool heroes) {
    static const std::vector ofTroops{Field::Name, Field::Count,  Field::Worth,  Field::Kind,    Field::Ac,
                                      Field::Hd,   Field::Attack, Field::Morale, Field::UnitSize};
    static const std::vector ofHeroes{Field::Name, Field::Pc,  Field::Attack, Field::Hp,         Field::FighterLevel,
                                      Field::Int,  Field::Wis, Field::Cha,    Field::CasterLevel};
    return heroes ? ofHeroes : ofTroops;
}

Status ImportRow::set(ImportField field, const QString& typed) {
    ImportRow next = *this;
    if (isHero) {
        WL_TRY(setOnHero(next.hero, next.condition.supplies, field, typed.simplified()));
        WL_TRY(validate(next.hero.stats));
        if (field == Field::Hp)
            WL_TRY(validate(next.condition.supplies, next.hero.stats));
    } else {
        WL_TRY(setOnTroop(next.troop, field, typed.simplified()));
        WL_TRY(validate(next.troop.stats));
    }
    std::erase_if(next.marks, [&](const CellMark& each) { return each.field == field; });
    *this = std::move(next);
    return {};
}

} // namespace warledger
