// The words that head columns, and what each means.

#include "core/exchange/roster/Readers.h"

#include <QHash>

namespace warledger {
namespace {

struct FieldWords {
    Field field;
    const char* label;
    const char* synonyms; ///< without case, spaces or punctuation; of two columns, the earlier synonym wins
};

constexpr FieldWords vocabulary[] = {
    {Field::Ignored, QT_TRANSLATE_NOOP("Text", "Not used"), ""},
    {Field::Name, QT_TRANSLATE_NOOP("Text", "Name"),
     "name troop troopname unitname monstername creaturename heroname charactername troopline hero character monster "
     "creature unit regiment troops units heroes characters monsters creatures names trooptype soldier title nom "
     "nombre"},
    {Field::Count, QT_TRANSLATE_NOOP("Text", "Count"),
     "count qty quantity headcount number amount num men soldiers howmany troopcount numberoftroops nooftroops "
     "numberofmen figures models no nr # n anzahl"},
    {Field::Worth, QT_TRANSLATE_NOOP("Text", "Worth"),
     "worth value wortheach valueeach worthperman combatvalue battlevalue points pts multiplier factor wert"},
    {Field::Kind, QT_TRANSLATE_NOOP("Text", "Kind"), "kind unitkind unittype arm"},
    {Field::Ac, QT_TRANSLATE_NOOP("Text", "AC"), "ac armourclass armorclass defence defense armour armor"},
    {Field::AscendingAc, QT_TRANSLATE_NOOP("Text", "Ascending AC"),
     "ascendingac acascending aac acasc ascendingarmourclass ascendingarmorclass"},
    {Field::DescendingAc, QT_TRANSLATE_NOOP("Text", "Descending AC"),
     "descendingac acdescending dac acdesc descendingarmourclass descendingarmorclass"},
    {Field::Hd, QT_TRANSLATE_NOOP("Text", "HD"), "hd hitdice hitdie"},
    {Field::Attack, QT_TRANSLATE_NOOP("Text", "Attack bonus"),
     "attackbonus ab tohit tohitbonus hitbonus atkbonus attackmodifier attackmod bab bhb attack atk attackparameters"},
    {Field::Thac0, QT_TRANSLATE_NOOP("Text", "THAC0"), "thac0 thaco"},
    {Field::Morale, QT_TRANSLATE_NOOP("Text", "Morale"), "morale ml mor moral moralescore"},
    {Field::Mindless, QT_TRANSLATE_NOOP("Text", "Mindless"), "mindless"},
    {Field::Ranged, QT_TRANSLATE_NOOP("Text", "Ranged"), "ranged missile"},
    {Field::UnitSize, QT_TRANSLATE_NOOP("Text", "Unit size"),
     "unitsize perunit menperunit individualsperunit unitstrength sizeofunit"},
    {Field::Appearing, QT_TRANSLATE_NOOP("Text", "Number appearing"),
     "numberappearing noappearing numappearing appearing #appearing #app noapp numapp app na noenc #enc "
     "numberencountered"},
    {Field::Movement, QT_TRANSLATE_NOOP("Text", "Movement"), "movement move mv speed speeds"},
    {Field::Size, QT_TRANSLATE_NOOP("Text", "Body size"), "size bodysize"},
    {Field::Weapons, QT_TRANSLATE_NOOP("Text", "Weapons"),
     "weapons weapon attacks noattacks noofattacks numberofattacks #at #att #atk #attacks noatt atks att "
     "arms actions action"},
    {Field::CreatureType, QT_TRANSLATE_NOOP("Text", "Creature type"), "creaturetype type category role"},
    {Field::Hp, QT_TRANSLATE_NOOP("Text", "hp"), "hp hitpoints currenthp hpcurrent hpnow health avghp averagehp"},
    {Field::MaxHp, QT_TRANSLATE_NOOP("Text", "Full hp"), "fullhp maxhp hpmax maximumhp maxhitpoints totalhp"},
    {Field::Level, QT_TRANSLATE_NOOP("Text", "Level"), "level lvl lv characterlevel"},
    {Field::Class, QT_TRANSLATE_NOOP("Text", "Class"), "class characterclass"},
    {Field::FighterLevel, QT_TRANSLATE_NOOP("Text", "Fighter levels"), "fighterlevels fighterlevel fighterlvl"},
    {Field::Int, QT_TRANSLATE_NOOP("Text", "Int"), "intmodifier intmod intbonus int intelligence"},
    {Field::Wis, QT_TRANSLATE_NOOP("Text", "Wis"), "wismodifier wismod wisbonus wis wisdom"},
    {Field::Cha, QT_TRANSLATE_NOOP("Text", "Cha"), "chamodifier chamod chabonus cha charisma chr"},
    {Field::Pc, QT_TRANSLATE_NOOP("Text", "PC"), "pc ispc playercharacter pcnpc player"},
    {Field::Tracked, QT_TRANSLATE_NOOP("Text", "Track hp"), "trackhp tracked hptracked"},
    {Field::Potions, QT_TRANSLATE_NOOP("Text", "Potions"), "potions"},
    {Field::CasterLevel, QT_TRANSLATE_NOOP("Text", "Caster level"), "casterlevel"},
    {Field::Slots, QT_TRANSLATE_NOOP("Text", "Spell slots"), "spellslots slots"},
    {Field::MaxSlots, QT_TRANSLATE_NOOP("Text", "Full spell slots"), "fullspellslots maxslots maxspellslots"},
    {Field::General, QT_TRANSLATE_NOOP("Text", "General"), "general isgeneral"},
    {Field::Status, QT_TRANSLATE_NOOP("Text", "Status"), "status"},
    {Field::Army, QT_TRANSLATE_NOOP("Text", "Army"), "army armyname side"},
    {Field::Faction, QT_TRANSLATE_NOOP("Text", "Faction"), "faction factionname"},
    {Field::Hidden, QT_TRANSLATE_NOOP("Text", "Hidden"), "hidden secret"},
    {Field::Notes, QT_TRANSLATE_NOOP("Text", "Notes"), "notes note comment comments remarks"},
    {Field::Units, QT_TRANSLATE_NOOP("Text", "Number of units"),
     "numberofunits noofunits #units #ofunits unitcount companies regiments battalions squadrons squads stands bases"},
    {Field::Fly, QT_TRANSLATE_NOOP("Text", "Flying speed"),
     "flyingspeed flyspeed speedfly fly flying flight flies canfly"},
    {Field::Con, QT_TRANSLATE_NOOP("Text", "Con"), "con constitution conmodifier conmod"},
    {Field::Abilities, QT_TRANSLATE_NOOP("Text", "Abilities"), "unitabilities"},
    {Field::Spells, QT_TRANSLATE_NOOP("Text", "Spells"), "battlespells"},
    {Field::Day, QT_TRANSLATE_NOOP("Text", "Ledger day"), "ledgerday"},
    {Field::Change, QT_TRANSLATE_NOOP("Text", "Ledger change"), "ledgerchange"},
    {Field::Reason, QT_TRANSLATE_NOOP("Text", "Ledger entry"), "ledgerentry"},
};

struct Synonym {
    Field field = Field::Ignored;
    int rank = 0;
};

Synonym synonymOf(const QString& heading) {
    static const QHash<QString, Synonym> synonyms = [] {
        QHash<QString, Synonym> all;
        for (const FieldWords& words : vocabulary)
            for (const QString& word : QString(words.synonyms).split(' ', Qt::SkipEmptyParts))
                all.insert(word, {words.field, static_cast<int>(all.size())});
        return all;
    }();
    // "Count (men)" and "Worth [each]" are known by what stands before the bracket.
    static const Pattern aside(R"(^([^\d(\[]+)[(\[][^\d]*$)");
    static const Pattern inEach(
        "^(?:men|soldiers|troops|figures|models|size|strength|number|no|count)(?:(?:per|ineach|ofeach|ina|a)?"
        "(?:unit|company|regiment|battalion|squadron|squad|stand|base)|each)$");
    const QString key = headingKey(heading);
    if (const auto whole = synonyms.constFind(key); whole != synonyms.constEnd())
        return *whole;
    if (key.size() > 5 && inEach.match(key).hasMatch())
        return synonyms.value("menperunit");
    if (!heading.contains('(') && !heading.contains('['))
        return {};
    const QString before = headingKey(aside.match(heading.left(100)).captured(1));
    return synonyms.value(key.endsWith("perunit") && synonyms.value(before).field == Field::Count ? "menperunit"
                                                                                                  : before);
}

} // namespace

QString headingKey(const QString& heading) {
    QString key;
    for (const QChar character : QStringView(heading).left(100))
        if (character.isLetterOrNumber() || character == '#')
            key += character.toLower();
    return key;
}

QString label(ImportField field) {
    return Text::tr(std::ranges::find(vocabulary, field, &FieldWords::field)->label);
}

ImportField fieldOfHeading(const QString& heading) {
    return synonymOf(heading).field;
}

int rankOfHeading(const QString& heading) {
    return synonymOf(heading).rank;
}

} // namespace warledger
