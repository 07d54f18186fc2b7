#include "core/battle/Circumstances.h"

#include "core/base/Codec.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "core/battle/Wording.h"

namespace warledger {
namespace {

Status validateEffect(const CircumstanceEffect& effect) {
    const std::vector<Modifiable>& all = effect.system->modifiable;
    const auto found = std::ranges::find(all, effect.what, &Modifiable::what);
    if (found == all.end())
        return fail(fill(Text::tr("%1 plays no part in a %2."), label(effect.what), effect.system->names.battle));
    if (effect.kind && !found->byKind)
        return fail(fill(Text::tr("%1 cannot be modified for one kind of unit."), label(effect.what)));
    WL_TRY(figureWithin(Text::tr("The modifier"), effect.value, -limits::modifier, limits::modifier));
    return figureWithin(Text::tr("The number of rounds"), effect.rounds.value_or(1), 1, limits::rounds);
}

QString effectText(const CircumstanceEffect& effect) {
    QString text = fill(pick(effect.whom, {"%1 %2", Text::tr("the foe's %1 %2"), Text::tr("both sides' %1 %2")}),
                        label(effect.what).toLower().remove(QRegularExpression("^the ")), signedText(effect.value));
    if (effect.kind)
        text = fill(Text::tr("%1 for %2"), text, label(*effect.kind).toLower());
    if (effect.rounds)
        text = effect.rounds == 1 ? fill(Text::tr("%1 in round 1"), text)
                                  : fill(Text::tr("%1 for %2 rounds"), text, *effect.rounds);
    return text;
}

} // namespace

std::vector<CircumstanceModifier> circumstanceModifiers(const BattleSetup& setup) {
    std::vector<CircumstanceModifier> all;
    QStringList seen;
    for (const BattleCircumstance& one : setup.circumstances) {
        for (const CircumstanceEffect& effect : one.effects) {
            for (const Side side : bothSides) {
                const bool isAffected = effect.whom == Affected::Both
                                            ? !seen.contains(one.name)
                                            : (effect.whom == Affected::Own) == (side == one.side);
                if (effect.system == setup.system && isAffected)
                    all.push_back({one.name,
                                   {{.what = effect.what,
                                     .side = side,
                                     .value = effect.value,
                                     .lastRound = effect.rounds,
                                     .kind = effect.kind}}});
            }
        }
        seen << one.name;
    }
    return all;
}

Status validateCircumstance(const QString& name, const std::vector<CircumstanceEffect>& effects) {
    WL_TRY(about(Text::tr("A circumstance"), validateName(name)));
    for (const System system : systems()) {
        if (std::ranges::count(effects, system, &CircumstanceEffect::system) > limits::circumstanceEffects)
            return about(name, fail(fill(Text::tr("It can have at most %1 effects in a %2."),
                                         limits::circumstanceEffects, system->names.battle)));
    }
    for (const CircumstanceEffect& effect : effects)
        WL_TRY(about(name, validateEffect(effect)));
    return {};
}

Status validateCircumstances(const BattleSetup& setup) {
    PerSide<QStringList> names;
    for (const BattleCircumstance& one : setup.circumstances) {
        WL_TRY(validateCircumstance(one.name, one.effects));
        if (names[one.side].contains(one.name))
            return about(one.name, fail(Text::tr("A side has this circumstance twice.")));
        if ((names[one.side] << one.name).size() > limits::circumstances)
            return fail(fill(Text::tr("A side can have at most %1 circumstances."), limits::circumstances));
    }
    // The other half is left for the GM at the table.
    if (std::ssize(circumstanceModifiers(setup)) > limits::modifiers / 2)
        return fail(fill(Text::tr("A battle's circumstances can have at most %1 effects."), limits::modifiers / 2));
    return {};
}

QString effectsText(const std::vector<CircumstanceEffect>& effects, System system) {
    QStringList parts;
    for (const CircumstanceEffect& effect : effects) {
        if (effect.system == system)
            parts << effectText(effect);
    }
    return parts.join("; ");
}

RuleField effectsTable(System system) {
    RuleField what{"what", Text::tr("Modifies")};
    for (const Modifiable& one : system->modifiable)
        what.options.push_back({enumKey(one.what), label(one.what)});
    const auto whom = [](Affected one) {
        return pick(one, {Text::tr("The side that has it"), Text::tr("Its foe"), Text::tr("Both sides")});
    };
    RuleField table{.key = "effects",
                    .title = Text::tr("Effects"),
                    .most = limits::circumstanceEffects,
                    .columns = {what,
                                numberRule("value", Text::tr("By"), -limits::modifier, limits::modifier),
                                {.key = "whom", .title = Text::tr("For"), .options = optionsFor<Affected>(whom)}}};
    if (std::ranges::any_of(system->modifiable, &Modifiable::byKind)) {
        RuleField& kind = table.columns.emplace_back(RuleField{"kind", Text::tr("Which units")});
        kind.options = optionsFor<UnitKind>([](UnitKind one) { return label(one); });
        kind.options.insert(kind.options.begin(), {QJsonValue(), Text::tr("All")});
    }
    if (system->hasRounds)
        table.columns.push_back(
            {.key = "rounds",
             .title = Text::tr("Rounds"),
             .explanation = Text::tr("How many rounds it lasts, from the first. Leave it empty for the whole battle."),
             .least = 1,
             .most = limits::rounds,
             .mayBeNone = true,
             .emptyText = Text::tr("all")});
    return table;
}

QJsonValue effectsToJson(const std::vector<CircumstanceEffect>& effects, System system) {
    QJsonArray list;
    for (const CircumstanceEffect& effect : effects) {
        QJsonObject json = codec::encode(effect).toObject();
        json.remove("system");
        if (effect.system == system)
            list.append(json);
    }
    return list;
}

std::vector<CircumstanceEffect> readEffects(const codec::Node& list, System system) {
    std::vector<CircumstanceEffect> effects;
    for (const codec::Node& node : list.items()) {
        node.allowOnly({"what", "value", "whom", "kind", "rounds"});
        node.required("what");
        node.required("value");
        codec::read(node, effects.emplace_back(CircumstanceEffect{system}));
    }
    return effects;
}

} // namespace warledger
