// A rule set's values as columns, for the rosters and for set-up.

#include "core/base/Text.h"
#include "ui/systems/custom/SystemUi.h"

namespace warledger::custom {
namespace {

template <class Member>
ForcesColumn<Member> columnOf(const std::shared_ptr<const RuleSet>& rules, Roller kind, std::size_t position) {
    using ruleset::Form;
    using ruleset::RuleSetValues;
    const ruleset::Quantity& value = rules->sheets[kind].values[position];
    const bool isSwitch = value.form == Form::YesOrNo;
    const bool isPicked = value.form == Form::Choice;
    SheetColumn column{value.title,
                       fill(Text::tr("%1: %2. By default: %3"), rules->name,
                            value.about.isEmpty() ? value.rangeText() : value.about, value.startText),
                       isSwitch   ? Qt::AlignHCenter
                       : isPicked ? Qt::AlignLeft
                                  : Qt::AlignRight,
                       true};
    for (const QString& choice : isPicked ? value.choices : QStringList())
        column.choices << ruleset::spaced(choice);
    const auto cell = [=, &value](const Member& member) -> SheetCell {
        const double now = Machine::valuesOf(*rules, ruleset::recruitOf(member))[position];
        const std::optional<QString> given = member.stats.options.template get<RuleSetValues>().find(*rules, value.key);
        if (isSwitch)
            return {.checked = now != 0};
        return {.text = value.text(now),
                .isDefault = !given || !value.read(*given),
                .value = isPicked ? QVariant(static_cast<int>(value.choices.indexOf(value.stored(now))))
                                  : value.stored(now)};
    };
    const auto edit = [=, &value](Member& member, const QVariant& typed) -> Status {
        std::optional<QString> stored;
        if (const QString text = typed.toString().trimmed(); !text.isEmpty()) {
            const Result<double> read = value.read(isPicked ? value.choices.value(typed.toInt()) : text);
            WL_TRY(read);
            stored = value.stored(*read);
        }
        member.stats.options.template edit<RuleSetValues>().set(*rules, value.key, stored);
        return {};
    };
    return {column, cell, fill(Text::tr("Change %1"), value.title), edit};
}

template <class Member>
std::vector<ForcesColumn<Member>> columnsOf(const std::shared_ptr<const RuleSet>& rules, Roller kind) {
    std::vector<ForcesColumn<Member>> all;
    for (std::size_t position = 0; position < rules->sheets[kind].values.size(); ++position)
        all.push_back(columnOf<Member>(rules, kind, position));
    return all;
}

} // namespace

std::vector<ForcesColumn<BattleTroop>> troopColumnsOf(const std::shared_ptr<const RuleSet>& rules) {
    return columnsOf<BattleTroop>(rules, Roller::Unit);
}

std::vector<ForcesColumn<BattleHero>> heroColumnsOf(const std::shared_ptr<const RuleSet>& rules) {
    return columnsOf<BattleHero>(rules, Roller::Hero);
}

} // namespace warledger::custom
