#include "ui/war/Orders.h"

#include "core/base/Text.h"
#include "core/campaign/war/Letters.h"
#include "core/campaign/war/WarChecks.h"
#include "core/view/Words.h"
#include "ui/war/Form.h"
#include <QListWidget>
#include <QPlainTextEdit>

namespace warledger {

void askForLetter(Workspace& workspace, HeroId sender, LetterId corrected) {
    Form form(workspace, corrected ? Text::tr("Change the letter") : Text::tr("Send a letter"), "letterForm");
    const Campaign& campaign = form.campaign();
    const ArmyPositions positions(campaign);
    const Letter letter =
        corrected ? *campaign.table<Letter>().find(corrected) : Letter{.sender = sender, .day = campaign.today()};
    QComboBox* from = form.addHeroes(Text::tr("From"), "sender", letter.sender);
    QComboBox* to = form.addHeroes(Text::tr("To"), "recipient", letter.recipient);
    if (to->currentIndex() == from->currentIndex() && to->count() > 1)
        to->setCurrentIndex((from->currentIndex() + 1) % to->count());
    auto* text = form.add(Text::tr("Text"), "text", new QPlainTextEdit(letter.text));
    text->setTabChangesFocus(true);
    text->setFixedHeight(theme::em(6));
    QCheckBox* news =
        form.addCheck(Text::tr("It also tells all that the sender knows"), "carriesNews", letter.carriesNews);
    QComboBox* goal = form.addPlaces(Text::tr("Orders a march to"), "marchTo", letter.marchTo, Text::tr("No order"));
    DateField* date = form.addDate(Text::tr("Leaves"), "date", letter.day);
    QLineEdit* arrives = form.addOptionalDate(Text::tr("Arrives"), "arrives",
                                              corrected ? std::optional(letter.arrives) : std::nullopt, {});
    PlainLabel* working = named(makeHint({}), "working", {});
    form.addWide(working);
    QComboBox* fate = form.add(Text::tr("On the way"), "fate", new QComboBox);
    fate->addItems({Text::tr("It gets through"), Text::tr("It is lost"), Text::tr("It is intercepted")});
    QComboBox* taker = form.addHeroes(Text::tr("By"), "interceptor", letter.interceptor);
    constexpr int intercepted = 2;
    QObject::connect(fate, &QComboBox::currentIndexChanged, &form,
                     [&](int index) { form.showRow(taker, index == intercepted); });
    form.showRow(taker, false);
    fate->setCurrentIndex(letter.interceptor ? intercepted : int{letter.lost});

    const auto ride = [&] { return proposeRide(positions, chosenId<HeroId>(from), chosenId<HeroId>(to), date->day()); };
    const auto propose = [&] {
        const Result<CourierRide> proposed = ride();
        arrives->setPlaceholderText(proposed ? campaign.dateText(proposed->arrives) : Text::tr("A date, or +3"));
        working->setText(proposed ? proposed->working : from->count() < 2 ? QString() : proposed.error().message);
    };
    for (QComboBox* box : {from, to})
        QObject::connect(box, &QComboBox::currentIndexChanged, &form, propose);
    QObject::connect(date, &DateField::dayEdited, &form, propose);
    propose();
    (sender ? to : from)->setFocus();

    form.run(corrected ? Text::tr("Apply") : Text::tr("Send"), [&](Campaign& war) -> Status {
        if (from->currentIndex() == to->currentIndex())
            return form.at(to, Status(fail(Text::tr("A letter goes from one hero to another."))));
        const Result<Day> day = form.dayIn(date);
        WL_TRY(day);
        const auto typed = form.optionalDay(arrives, *day);
        WL_TRY(typed);
        const Result<Day> arrival = *typed ? **typed : form.at(arrives, ride().map(&CourierRide::arrives));
        WL_TRY(arrival);
        const Result<PlaceId> place = form.placeIn(war, goal, false);
        WL_TRY(place);
        const HeroId interceptor = fate->currentIndex() == intercepted ? chosenId<HeroId>(taker) : HeroId();
        WL_TRY(form.at(*arrival < *day ? static_cast<QWidget*>(arrives)
                       : *place        ? static_cast<QWidget*>(goal)
                                       : text,
                       putLetter(war, {corrected, chosenId<HeroId>(from), chosenId<HeroId>(to), *day, *arrival,
                                       text->toPlainText().trimmed(), news->isChecked(), fate->currentIndex() == 1,
                                       interceptor, *place})));
        return {};
    });
}

void editCommanders(Workspace& workspace) {
    Form form(workspace, Text::tr("Commanders, scouts and couriers"), "commandersForm",
              Text::tr("For a war in which each player commands an army. Those whom you tick get a dispatch, with only "
                       "what they know."));
    const Campaign& campaign = form.campaign();
    auto* list = form.add(Text::tr("Commanders"), "commanders", new QListWidget);
    list->setFixedHeight(theme::em(9));
    for (const Hero& hero : campaign.heroes()) {
        const bool commands = campaign.table<Commander>().find(hero.id) != nullptr;
        if (hero.retired && !commands)
            continue;
        auto* item = new QListWidgetItem(dotted({hero.name, campaign.nameOf(hero.army)}), list);
        item->setData(Qt::UserRole, hero.id.value);
        item->setCheckState(commands ? Qt::Checked : Qt::Unchecked);
    }
    const PostRules rules = postRulesOf(campaign);
    const QString& unit = campaign.settings().war.distanceUnit;
    const auto addFigure = [&](const QString& caption, const QString& name, Decimal value, const QString& placeholder) {
        QLineEdit* field = form.addText(fill(caption, unit), name, placeholder);
        field->setText(value > Decimal() ? toText(value) : QString());
        return field;
    };
    QLineEdit* sight =
        addFigure(Text::tr("Scouts see, in %1"), "sight", rules.sight, Text::tr("Only where the army stands"));
    QLineEdit* riders =
        addFigure(Text::tr("With riders, in %1"), "ridersSight", rules.ridersSight, Text::tr("No farther"));
    QLineEdit* flyers =
        addFigure(Text::tr("With flyers, in %1"), "flyersSight", rules.flyersSight, Text::tr("No farther"));
    QLineEdit* courier = addFigure(Text::tr("Couriers, %1 a day"), "courierPace", rules.courierPace, {});
    QLineEdit* rumour = addFigure(Text::tr("Rumour, %1 a day"), "rumourPace", rules.rumourPace.value_or(Decimal()),
                                  Text::tr("News is known everywhere at once"));
    QCheckBox* byRoutes = form.addCheck(Text::tr("Scouts and rumour follow the routes"), "byRoutes", rules.byRoutes);

    form.run(Text::tr("Apply"), [&](Campaign& war) -> Status {
        PostRules typed{.byRoutes = byRoutes->isChecked()};
        for (const auto& [field, figure] :
             {std::pair(sight, &typed.sight), std::pair(riders, &typed.ridersSight),
              std::pair(flyers, &typed.flyersSight), std::pair(courier, &typed.courierPace),
              std::pair(rumour, &typed.rumourPace.emplace(Decimal::whole(1)))}) {
            const Result<Decimal> amount = form.amountIn(field);
            WL_TRY(amount);
            *figure = *amount;
            if (field == rumour && *amount == Decimal())
                typed.rumourPace.reset();
            WL_TRY(form.at(field, check(war, typed)));
        }
        if (typed != rules)
            war.put(typed);
        std::vector<HeroId> ticked;
        for (int row = 0; row < list->count(); ++row) {
            if (list->item(row)->checkState() == Qt::Checked)
                ticked.push_back({list->item(row)->data(Qt::UserRole).toLongLong()});
        }
        setCommanders(war, ticked);
        return {};
    });
}

} // namespace warledger
