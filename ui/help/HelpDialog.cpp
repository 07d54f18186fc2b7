#include "ui/help/HelpDialog.h"

#include "core/base/Text.h"
#include "core/battle/RuleBook.h"
#include "core/battle/RuleSystem.h"
#include "core/view/Words.h"
#include "ui/theme/Theme.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialogs.h"

#include <QCoreApplication>
#include <QMenu>
#include <QMenuBar>
#include <QTabWidget>
#include <QTextBrowser>
#include <QVBoxLayout>

namespace warledger {
namespace {

using Pairs = std::vector<std::pair<QString, QString>>;

QString heading(const QString& text) {
    return "<h3>" + text.toHtmlEscaped() + "</h3>";
}

QString paragraph(const QString& text) {
    return "<p>" + text.toHtmlEscaped() + "</p>";
}

QString ruling(const QString& text) {
    return "<p class=\"ours\">◆ " + text.toHtmlEscaped() + "</p>";
}

QString gettingStarted() {
    const Pairs steps{
        {Text::tr("1. Muster two armies"),
         Text::tr(
             "On the Armies page, name an army and type its troops as you would say them: “40 militia”, Enter. Add "
             "heroes below them, as “Leif +4 24”. You can also paste a list, a stat block or cells from a "
             "spreadsheet.")},
        {Text::tr("2. Set up a battle"),
         Text::tr(
             "Pick the armies, their generals and the ground. A token battle is quick and puts the heroes first. A "
             "unit battle uses ordinary monster statistics. The same armies fight under either.")},
        {Text::tr("3. Fight it with your own dice"),
         Text::tr("Type each roll as it is called out, in any order. The number needed shows before the roll, and the "
                  "sum after it. Warledger rolls whatever you leave to it, and you can overrule or undo anything.")},
        {Text::tr("4. Apply the aftermath"),
         Text::tr("Check the losses and apply them. They go into each army’s ledger, and the next battle starts from "
                  "what is left. Then print the report, for yourself or for the players.")},
        {Text::tr("There is no Save button"),
         Text::tr("Every change is written to the campaign’s file at once, and backups are made for you. Close the "
                  "window in mid-round, and you come back to the same die.")},
    };
    QString html;
    for (const auto& [title, text] : steps)
        html += heading(title) + paragraph(text);
    return html;
}

QString rulesOf(System system, const HouseRules& rules) {
    QString html = ruling(Text::tr("marks our ruling where the published rules are silent. The rest is the author’s."));
    for (const RuleSection& section : ruleBook(system, rules)) {
        html += heading(section.title);
        for (const RuleSentence& sentence : section.sentences)
            html += sentence.ours ? ruling(sentence.text) : paragraph(sentence.text);
    }
    return html;
}

QString keyTable(const QString& title, const Pairs& keys) {
    QString html = heading(title) + "<table width=\"100%\" cellpadding=\"2\">";
    for (const auto& [key, purpose] : keys)
        html +=
            fill("<tr><td width=\"28%\"><b>%1</b></td><td>%2</td></tr>", key.toHtmlEscaped(), purpose.toHtmlEscaped());
    return html + "</table>";
}

QString nameOf(const QKeySequence& key) {
    return key.toString(QKeySequence::NativeText);
}

QString shortcuts(const QWidget* window) {
    Pairs inMenus;
    for (const QMenu* menu : window->findChild<QMenuBar*>()->findChildren<QMenu*>())
        for (const QAction* action : menu->actions())
            if (!action->shortcut().isEmpty())
                inMenus.emplace_back(nameOf(action->shortcut()), action->iconText());
    return keyTable(Text::tr("In any battle"),
                    {{Text::tr("Digits"), Text::tr("Enter a die. On a d10, 0 is 10")},
                     {Text::tr("Arrows, Tab"), Text::tr("Move between the dice")},
                     {Text::tr("Enter"), Text::tr("Take the die, or go on to the next step")},
                     {nameOf(Qt::CTRL | Qt::Key_Return), Text::tr("Go on to the next step from anywhere")},
                     {"N", Text::tr("Roll for the NPCs")},
                     {"R", Text::tr("Roll the rest of this step")},
                     {"F", Text::tr("Finish the round")},
                     {"H", Text::tr("Show or hide this step’s rule")},
                     {"L", Text::tr("Show or hide the log")},
                     {"F6, F7", Text::tr("Step back and forward through the dice")},
                     {nameOf(Qt::CTRL | Qt::Key_T), Text::tr("Show or hide the timeline")}}) +
           keyTable(Text::tr("In a duel"), {{"P", Text::tr("Pass")}, {"X", Text::tr("The foe refuses")}}) +
           keyTable(Text::tr("In a unit battle"), {{Text::tr("Arrows"), Text::tr("Choose the unit and its target")},
                                                   {"U", Text::tr("Play one unit")},
                                                   {"S", Text::tr("Play the whole side")},
                                                   {"P", Text::tr("Pass")},
                                                   {"A", Text::tr("Attack a target that the rules forbid")},
                                                   {"C", Text::tr("Cast a spell")},
                                                   {"G", Text::tr("Fight on from a deadlock")}}) +
           keyTable(Text::tr("In a roster"),
                    {{Text::tr("Any text"), Text::tr("Replace the cell")},
                     {Text::tr("Enter, F2"), Text::tr("Edit the cell. Enter again takes it and moves down")},
                     {Text::tr("Tab"), Text::tr("Take the cell and move to the next")},
                     {Text::tr("Space"), Text::tr("Tick or clear a box")},
                     {Text::tr("Delete"), Text::tr("Return a cell to its default, or on a name remove the row")},
                     {nameOf(QKeySequence::Paste), Text::tr("Paste a list, a stat block or cells from a spreadsheet")},
                     {Text::tr("Esc"), Text::tr("Drop what was typed")}}) +
           keyTable(Text::tr("Everywhere"), inMenus);
}

QString about() {
    return heading(("Warledger " + QCoreApplication::applicationVersion()).trimmed()) +
           paragraph(Text::tr("A war manager for tabletop game masters.")) +
           paragraph(Text::tr("It is free software under the MIT licence, and comes with no warranty.")) +
           paragraph(fill(Text::tr("It uses Qt %1, under the GNU Lesser General Public License, and keeps campaigns in "
                                   "SQLite files. It makes no connection to the internet."),
                          QString(qVersion())));
}

QWidget* makeBrowser(const QString& html, const QString& title) {
    QTextBrowser* browser = named(new QTextBrowser, "helpText", title);
    browser->document()->setDocumentMargin(theme::em(1.2));
    browser->document()->setDefaultStyleSheet(
        fill("h3 { margin-top: %1px; margin-bottom: 0 } p { margin-top: %2px; margin-bottom: %2px; line-height: 115% } "
             ".ours { color: %3 }",
             theme::em(1.1), theme::em(0.35), theme::colour(Tone::Warning).name()));
    browser->setHtml(html);
    return browser;
}

} // namespace

HelpDialog::HelpDialog(HelpTopic topic, System system, const HouseRules& rules, QWidget* window) : QDialog(window) {
    setObjectName("helpDialog");
    QTabWidget* tabs = makeTabs("helpTabs", tr("Topics"));
    const auto addPage = [tabs](const QString& title, const QString& html, bool wanted) {
        const int page = tabs->addTab(makeBrowser(html, title), title);
        if (wanted)
            tabs->setCurrentIndex(page);
    };
    addPage(tr("Getting started"), gettingStarted(), topic == HelpTopic::GettingStarted);
    for (const System each : systems())
        addPage(capitalised(each->names.battles), rulesOf(each, rules), topic == HelpTopic::Rules && each == system);
    addPage(tr("Shortcuts"), shortcuts(window), topic == HelpTopic::Shortcuts);
    addPage(tr("About"), about(), topic == HelpTopic::About);
    makeDialogLayout(this, tr("Help"))->addWidget(tabs, 1);
    addDialogButtons(this, tr("Close"), false);
    resizeDialog(this, 54, 45);
}

} // namespace warledger
