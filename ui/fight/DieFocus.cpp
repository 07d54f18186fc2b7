#include "ui/fight/DieFocus.h"

#include "ui/fight/DieField.h"

namespace warledger {
namespace {

/// The roll that a step entered last, or took back.
std::optional<RollKey> rollOf(const Step& step) {
    if (const auto* taken = step.entries.back().action.as<action::TakeBack>())
        return taken->key;
    const auto* roll = step.entries.back().action.as<action::Roll>();
    return roll ? std::optional(roll->key) : std::nullopt;
}

} // namespace

DieField* focusedDie(const QWidget& within) {
    const QWidget* box = within.window()->focusWidget();
    return box ? qobject_cast<DieField*>(box->parentWidget()) : nullptr;
}

DieField* nextDie(const QWidget& stage, const Battle& battle) {
    QList<DieField*> dice = stage.findChildren<DieField*>();
    dice.removeIf([](const DieField* die) { return !die->box()->isVisible(); });
    const auto waits = [](const DieField* die) { return die->isWaiting() && !die->isOptional(); };
    const auto withRollOf = [&](int step) {
        const std::optional<RollKey> key = rollOf(*battle.steps()[static_cast<std::size_t>(step)]);
        return std::find_if(dice.begin(), dice.end(), [&](const DieField* die) { return key && die->key() == key; });
    };
    if (battle.canRedo()) {
        if (const auto undone = withRollOf(battle.cursor()); undone != dice.end() && (*undone)->isWaiting())
            return *undone;
    }
    if (DieField* inHand = focusedDie(stage); inHand && dice.contains(inHand) && waits(inHand))
        return inHand;
    std::rotate(dice.begin(), withRollOf(battle.cursor() - 1), dice.end());
    const auto waiting = std::find_if(dice.begin(), dice.end(), waits);
    return waiting == dice.end() ? nullptr : *waiting;
}

std::optional<RollKey> rollInHand(const QWidget& stage, const Battle& battle, const std::optional<RollKey>& toCome) {
    if (toCome)
        return toCome;
    const DieField* die = focusedDie(stage);
    if (!die)
        die = nextDie(stage, battle);
    return die ? die->key() : std::nullopt;
}

} // namespace warledger
