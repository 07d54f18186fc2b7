#include "core/campaign/NameForms.h"
#include "core/view/knowledge/Learning.h"

namespace warledger {

namespace {

Censor censorFor(const Learning& learning) {
    const Campaign& truth = learning.truth;
    const Campaign& known = learning.known;
    const Viewpoint& viewpoint = learning.viewpoint;
    Censor censor = learning.placesCensor;
    // An army or a battle often shares its name with a faction, and stays public when that is not.
    for (const Faction& faction : truth.table<Faction>()) {
        if (viewpoint.hides(faction.id)) {
            censor.hideKind(faction.name);
            censor.hideWordsOf(faction.name);
        } else if (known.find(faction.id)) {
            censor.allow(faction.name);
        }
    }
    for (const Army& army : truth.armies()) {
        if (viewpoint.hides(army.id))
            censor.hideName(army.name);
        else if (known.find(army.id))
            censor.allow(army.name);
    }
    for (const Troop& troop : truth.troops()) {
        if (viewpoint.hides(troop))
            censor.hideKind(troop.name);
        else if (known.find(troop.id))
            censor.allow(troop.name);
    }
    for (const Hero& hero : truth.heroes()) {
        if (known.find(hero.id))
            censor.allow(hero.name);
        else if (viewpoint.hides(hero.id, learning.today))
            censor.hideName(hero.name);
    }
    for (const Month& month : truth.settings().calendar.months)
        censor.allow(month.name);
    return censor;
}

template <class Row, class Clean>
void rewriteRows(Campaign& known, const Clean& clean) {
    const Table<Row> rows = known.table<Row>();
    for (const Row& row : rows) {
        Row cleaned = row;
        clean(cleaned);
        if (cleaned != row)
            known.put(std::move(cleaned));
    }
}

/// What the GM has said of each name that the audience knows.
void learnNameForms(Learning& learning, const Censor& censor) {
    const Campaign known = learning.known;
    const auto learn = [&](NameKind kind, const QString& typed) {
        if (const NameForm* form = nameFormOf(learning.truth.table<NameForm>(), kind, typed)) {
            const NameUsage usage = censor(learning.truth.nameOf(kind, typed)).usage();
            learning.known.put(NameForm{form->id, kind, typed, usage.article, usage.shortForm, usage.plural});
        }
    };
    const auto learnAll = [&](const auto& table) {
        for (const auto& row : table)
            learn(kindOfName(row.id), row.name);
    };
    learnAll(known.places());
    learnAll(known.table<Faction>());
    learnAll(known.armies());
    learnAll(known.troops());
    learnAll(known.heroes());
    learnAll(known.battles());
    for (const BattleRecord& battle : known.battles()) {
        for (const RecordSide& side : battle.sides)
            learn(NameKind::Force, side.name);
    }
}

} // namespace

Censor censorTexts(Learning& learning) {
    Censor censor = censorFor(learning);
    Campaign& known = learning.known;
    const QString blank = Censor::blank();
    const auto clean = [&]<class Row>(QString Row::* text) {
        rewriteRows<Row>(known, [&](Row& row) { row.*text = row.*text == blank ? row.*text : censor(row.*text); });
    };
    clean(&Settings::title);
    clean(&Place::name);
    clean(&Faction::name);
    clean(&Army::name);
    clean(&Troop::name);
    clean(&Hero::name);
    clean(&Service::mission);
    rewriteRows<Service>(known, [&](Service& service) {
        for (Feat& feat : service.feats)
            feat.name = censor(feat.name);
    });
    clean(&JournalNote::text);
    clean(&Reminder::text);
    for (KnownLetter& letter : learning.letters) {
        for (QString* text : {&letter.sender, &letter.recipient, &letter.text, &letter.marchTo})
            *text = censor(*text);
    }
    const auto cleanNames = [&](Abilities& abilities) {
        for (Ability& ability : abilities)
            ability.name = censor(ability.name);
    };
    rewriteRows<Troop>(known, [&](Troop& troop) { cleanNames(troop.stats.abilities); });
    rewriteRows<Hero>(known, [&](Hero& hero) { cleanNames(hero.stats.spells); });
    rewriteRows<HeroPast>(known, [&](HeroPast& past) { cleanNames(past.stats.spells); });
    rewriteRows<BattleRecord>(known, [&](BattleRecord& battle) {
        battle.name = censor(battle.name);
        if (battle.tale)
            battle.tale->playersText = censor(battle.tale->playersText);
        for (const Side side : bothSides) {
            const RecordSide& fought = learning.truth.find(battle.id)->sides[side];
            battle.sides[side].name = learning.viewpoint.sideOf(fought.armies, censor).nameFor(fought.name, censor);
        }
    });
    learnNameForms(learning, censor);
    return censor;
}

} // namespace warledger
