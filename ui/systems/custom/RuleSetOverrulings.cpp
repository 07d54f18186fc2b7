// What the GM can overrule under any rule set: a track, a condition or a pair, the limits on an action, and staying.

#include "core/base/Text.h"
#include "core/view/Words.h"
#include "ui/fight/overrule/OverruleDialog.h"
#include "ui/systems/custom/RuleSetPanel.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace warledger::custom {

void RuleSetPanel::addOverrulings(QMenu& menu) {
    addOverruling(menu, tr("Set a &track or a condition…"), "setTrack", [this] { askForTrack(); });
    addOverruling(menu, tr("Allow an&y action…"), "takeAnyAction", [this] {
        askForAnyAction();
    })->setEnabled(m_choice.has_value());
    addOverruling(menu, tr("&Withdraw…"), "withdraw", [this] {
        auto* dialog = new OverruleDialog(tr("Withdraw"), tr("Withdraw"), session(), this);
        QComboBox* side = dialog->addSides();
        dialog->addHint(tr("The side leaves the field at once, and the fighting ends."));
        dialog->ask([side] { return action::Withdraw{sideIn(side)}; });
    });
}

void RuleSetPanel::askForTrack() {
    using ruleset::Form;
    auto* dialog = new OverruleDialog(tr("Set a track or a condition"), tr("Set"), session(), this);
    QComboBox* who = dialog->addChoice(tr("Of"), "who");
    QComboBox* what = dialog->addChoice(tr("What"), "what");
    QComboBox* with = dialog->addChoice(tr("With"), "with");
    QComboBox* word = dialog->addChoice(tr("To"), "word");
    QLineEdit* number = dialog->addText(tr("To"), "value");
    const State now = state();
    const auto tracksOf = [now, who] {
        const Roller kind = now.field.member(who->currentIndex()).kind;
        std::vector<ruleset::Quantity> all = now.rules->sheets[kind].tracks;
        // Its bar is the likeliest.
        if (const auto bar = std::ranges::find_if(all, [](const auto& one) { return bool(one.full); });
            bar != all.end())
            std::rotate(all.begin(), bar, bar + 1);
        for (std::size_t at = 0; kind == Roller::Unit && at < now.rules->pairs.size(); ++at)
            all.push_back({.key = now.rules->pairs[at].key, .title = now.rules->pairs[at].title, .form = Form::Pair});
        if (kind != Roller::Side)
            all.push_back({.key = "out", .title = tr("Off the field"), .form = Form::YesOrNo});
        return all;
    };
    const auto track = [=] {
        const std::vector<ruleset::Quantity> all = tracksOf();
        return std::cmp_less(what->currentIndex(), all.size()) && what->currentIndex() >= 0
                   ? all[static_cast<std::size_t>(what->currentIndex())]
                   : ruleset::Quantity();
    };
    for (int member = 0; member < std::ssize(now.field.members); ++member)
        who->addItem(nameOf(member));
    for (const int member : now.field.byPosition[Roller::Unit])
        with->addItem(nameOf(member));
    who->setCurrentIndex(m_asked.empty() ? 0 : m_asked.front());
    dialog->follow(who, [=] {
        what->clear();
        for (const ruleset::Quantity& one : tracksOf())
            what->addItem(one.title);
    });
    dialog->follow(what, [=] {
        const ruleset::Quantity one = track();
        const QStringList words =
            one.form == Form::YesOrNo || one.form == Form::Pair ? QStringList{"yes", "no"} : one.choices;
        word->clear();
        word->addItems(words);
        number->setText(one.stored(now.field.at(who->currentIndex(), one.slot)));
        dialog->form()->setRowVisible(with, one.form == Form::Pair);
        dialog->form()->setRowVisible(word, !words.isEmpty());
        dialog->form()->setRowVisible(number, words.isEmpty());
    });
    dialog->ask([=] {
        return action::SetTrack{now.partyOf(who->currentIndex()), track().key,
                                word->count() > 0 ? word->currentText() : number->text().trimmed(),
                                track().form == Form::Pair
                                    ? std::optional(UnitIx(static_cast<std::size_t>(with->currentIndex())))
                                    : std::nullopt};
    });
}

void RuleSetPanel::askForAnyAction() {
    if (!m_choice)
        return;
    auto* dialog = new OverruleDialog(tr("Allow any action"), tr("Take it"), session(), this);
    dialog->addHint(fill(tr("%1 takes it, whatever the rules say."), nameOf(m_choice->member)));
    QComboBox* what = dialog->addChoice(tr("Action"), "action");
    QComboBox* target = dialog->addChoice(tr("Target"), "target");
    const State now = state();
    for (const ruleset::ActionCode& action : now.waiting()->actions)
        what->addItem(action.name);
    dialog->follow(what, [this, now, what, target, actor = m_choice->member] {
        const int walk = now.waiting()->actions[static_cast<std::size_t>(what->currentIndex())].target;
        target->clear();
        for (const int member : walk < 0
                                    ? std::vector<int>()
                                    : now.field.byPosition[now.rules->walks[static_cast<std::size_t>(walk)].kind]) {
            if (member != actor && !now.field.isOut(member))
                target->addItem(nameOf(member), member);
        }
        target->setEnabled(walk >= 0);
    });
    dialog->ask([now, what, target, by = now.partyOf(m_choice->member)] {
        return action::TakeAction{
            what->currentText(), by,
            target->count() > 0 ? std::optional(now.partyOf(target->currentData().toInt())) : std::nullopt, true};
    });
}

} // namespace warledger::custom
