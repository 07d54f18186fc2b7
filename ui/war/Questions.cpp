#include "ui/war/Questions.h"

#include "core/base/Text.h"
#include "core/campaign/Corrections.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Players.h"
#include "core/view/Words.h"
#include "ui/war/Form.h"
#include "ui/war/Orders.h"
#include <QRadioButton>

namespace warledger {

namespace {

QString playersSidesText(const Campaign& campaign) {
    std::vector<Name> names;
    for (const FactionId faction : playersFactions(campaign))
        names.push_back(campaign.nameOf(faction));
    return fill(names.size() == 1 ? Text::tr("The players’ side is %1.") : Text::tr("The players’ sides are %1."),
                Name::listOf(names));
}

void editPlayersSide(Workspace& workspace) {
    const std::set<FactionId> marked = playersFactions(workspace.campaign());
    editFaction(workspace, marked.size() == 1 ? workspace.campaign().nameOf(*marked.begin()) : QString());
}

} // namespace

WarQuestions::WarQuestions(Workspace& workspace)
    : m_workspace(workspace), m_hasPlayers(hasPlayersFaction(workspace.campaign())) {
    setObjectName("warQuestions");
    connect(&workspace.document(), &Document::changed, this, &WarQuestions::follow);
    // Not before it has a parent, or it would be a window.
    QMetaObject::invokeMethod(this, &WarQuestions::ask, Qt::QueuedConnection);
}

void WarQuestions::tellPlayersSides() {
    if (m_hasPlayers)
        m_workspace.notify(
            tr("This campaign has been brought up to date. Handouts now hold only what their readers have seen.") +
                ' ' + playersSidesText(m_workspace.campaign()),
            NoticeKind::Warning, tr("Change…"), [this] { editPlayersSide(m_workspace); });
}

void WarQuestions::follow(const ChangeSet& changes) {
    const Campaign& campaign = m_workspace.campaign();
    if (!std::exchange(m_hasPlayers, hasPlayersFaction(campaign)) && m_hasPlayers && changes.touches<Hero>())
        m_workspace.notify(playersSidesText(campaign), NoticeKind::Information, tr("Change…"),
                           [this] { editPlayersSide(m_workspace); });
    if (changes.touches<Hero, HeroPast, HeroEntry, BattleRecord, Faction, Allegiance, Settings>())
        ask();
}

void WarQuestions::ask() {
    const Campaign& campaign = m_workspace.campaign();
    const std::vector<Misfit> misfits = misfitsIn(campaign);
    const std::vector<Hero> strays = misfits.empty() ? strayPcs(campaign) : std::vector<Hero>();
    constexpr std::size_t mostShown = 4;
    const std::vector<Misfit> shown(misfits.begin(),
                                    misfits.begin() + static_cast<std::ptrdiff_t>(std::min(mostShown, misfits.size())));
    QStringList sentences;
    for (const Misfit& misfit : shown)
        sentences << misfit.text;
    if (!strays.empty())
        sentences << fill(tr("%1 is a PC with %2, which is not an army of the players’. The players learn nothing "
                             "about it until you say why the PC is there."),
                          campaign.nameOf(NameKind::Hero, strays.front().name), campaign.nameOf(strays.front().army));
    const QString question = sentences.join(' ');
    if (std::exchange(m_asked, question) == question)
        return;
    if (!strays.empty())
        return showNotice(question, NoticeKind::Information, tr("Say why…"), [this, hero = strays.front().id] {
            askWhoseSide(m_workspace, hero);
            m_asked.clear();
            ask();
        });
    showNotice(
        question, NoticeKind::Warning, shown.size() == 1 ? tr("Take it back") : tr("Take them back"), [this, shown] {
            m_workspace.check(m_workspace.document().change(tr("Take back events that no longer make sense"),
                                                            [&](Campaign& war) { return takeBack(war, shown); }));
        });
}

void askWhoseSide(Workspace& workspace, HeroId hero) {
    const Day today = workspace.campaign().today();
    const Hero pc = heroOn(workspace.campaign(), hero, today);
    Form form(workspace,
              fill(Text::tr("Why is %1 with %2?"), workspace.campaign().nameOf(NameKind::Hero, pc.name),
                   workspace.campaign().nameOf(pc.army)),
              "whoseSideForm",
              Text::tr("While a PC is undercover, the players know all about that one army. The PC does not fight for "
                       "it unless you add them to a battle."));
    const Campaign& campaign = form.campaign();
    const FactionId host = factionOf(campaign, pc.army, today);
    const auto addChoice = [&](const QString& text, const QString& name) {
        auto* choice = named(new QRadioButton(menuText(text)), name, text);
        form.addWide(choice);
        return choice;
    };
    QRadioButton* spy = addChoice(Text::tr("The PC is undercover"), "undercover");
    const std::set<FactionId> marked = playersFactions(campaign);
    const FactionId likely = pc.undercoverFor || marked.empty() ? pc.undercoverFor : *marked.begin();
    QComboBox* master = form.addFactions(Text::tr("For"), "undercoverFor", campaign.nameOf(likely));
    QRadioButton* theirs =
        addChoice(fill(Text::tr("%1 is on the players’ side"), campaign.nameOf(host)), "playersSide");
    QRadioButton* neither = addChoice(Text::tr("Neither: the PC no longer spies"), "neither");
    neither->setVisible(static_cast<bool>(pc.undercoverFor));
    spy->setChecked(true);
    QObject::connect(spy, &QRadioButton::toggled, master, &QWidget::setEnabled);
    form.run(Text::tr("Apply"), [&](Campaign& war) -> Status {
        if (theirs->isChecked())
            WL_TRY(markAsPlayers(war, host));
        const Result<FactionId> faction = spy->isChecked() ? form.factionIn(war, master) : FactionId();
        WL_TRY(faction);
        if (*faction == host)
            return form.at(master, Status(fail(Text::tr("That is the army’s own faction."))));
        // A spy for a side that was not yet the players' would show them nothing.
        if (*faction && marked.empty())
            WL_TRY(markAsPlayers(war, *faction));
        return setUndercover(war, hero, *faction);
    });
}

} // namespace warledger
