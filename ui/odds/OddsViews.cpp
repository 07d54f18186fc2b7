#include "ui/odds/OddsViews.h"

#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "core/forecast/Explanation.h"
#include "core/forecast/Percents.h"
#include "ui/preferences/Preferences.h"
#include "ui/theme/Zoom.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Labels.h"

#include <QFrame>
#include <QGridLayout>
#include <QLocale>
#include <QPainter>
#include <QPainterPath>
#include <QScreen>

#include <numeric>

namespace warledger {
namespace {

PlainLabel* wrapping(TextRole role, Tone tone, const QString& objectName) {
    auto* label = new PlainLabel({}, role, tone);
    label->setObjectName(objectName);
    label->setWordWrap(true);
    label->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    return label;
}

QString marginText(const Forecast& forecast) {
    if (forecast.exact)
        return Text::tr("Exact: every way that the dice can fall is counted.");
    return fill(Text::tr("±%1 percentage points, from %2 battles."), QString::number(forecast.margin() * 100, 'f', 1),
                QLocale(QLocale::English).toString(forecast.runs));
}

QString fallsText(const Battle& battle, const Forecast& forecast, Side side) {
    QStringList heroes;
    for (HeroIx each; battle.system()->hasRollsBy(Roller::Hero) && each < forecast.falls.size(); ++each) {
        const BattleHero& hero = battle.forces().heroes[each];
        if (hero.side == side && hero.stats.tracked && battle.suppliesOf(each).hp > 0)
            heroes << hero.name + QChar(QChar::Nbsp) + percentText(forecast.share(forecast.falls[each]));
    }
    return heroes.isEmpty() ? QString() : fill(Text::tr("Chance of falling: %1"), heroes.join(", "));
}

} // namespace

OddsBar::OddsBar(QWidget* parent) : QWidget(parent) {
    named(this, "oddsBar", tr("Odds"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void OddsBar::setChances(std::optional<Chances> chances, const BattleSetup& setup) {
    m_chances = chances;
    m_colours = {QColor(colourOf(setup, FirstSide)), QColor(colourOf(setup, SecondSide))};
    const OddsText odds = oddsText(chances.value_or(Chances()));
    setAccessibleDescription(!chances ? QString()
                                      : fill(tr("%1 wins %2, draw %3, %4 wins %5."),
                                             Name(NameKind::Force, setup.sides[FirstSide].name), odds.win[FirstSide],
                                             odds.draw, Name(NameKind::Force, setup.sides[SecondSide].name),
                                             odds.win[SecondSide]));
    update();
}

QSize OddsBar::sizeHint() const {
    return {theme::em(18, *this), theme::em(0.75, *this) + QFontMetrics(theme::font(TextRole::Strong, *this)).height()};
}

QSize OddsBar::minimumSizeHint() const {
    return {theme::em(11, *this), sizeHint().height()};
}

void OddsBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF bar(0, 1, width(), theme::em(0.6, *this));
    QPainterPath outline;
    outline.addRoundedRect(bar, bar.height() / 2, bar.height() / 2);
    painter.fillPath(outline, theme::colour(Tone::Line));
    if (!m_chances)
        return;
    const std::array<Label, 3> texts = labels();
    painter.setFont(theme::font(TextRole::Strong, *this));
    for (const Side side : bothSides) {
        const double length = m_chances->win[side] * bar.width();
        QPainterPath share;
        share.addRect(side == FirstSide ? 0 : bar.width() - length, bar.top(), length, bar.height());
        painter.fillPath(outline.intersected(share), theme::legible(m_colours[side]));
        painter.setPen(theme::legible(m_colours[side]));
        painter.drawText(texts[side].box, Qt::AlignCenter | Qt::TextDontClip, texts[side].text);
    }
    painter.setFont(theme::font(TextRole::Small, *this));
    painter.setPen(theme::colour(Tone::Muted));
    painter.drawText(texts.back().box, Qt::AlignCenter | Qt::TextDontClip, texts.back().text);
}

std::array<OddsBar::Label, 3> OddsBar::labels() const {
    const OddsText odds = oddsText(m_chances.value_or(Chances()));
    const QFontMetricsF strong(theme::font(TextRole::Strong, *this));
    const QFontMetricsF small(theme::font(TextRole::Small, *this));
    const double top = 1 + theme::em(0.6, *this);
    const double gap = theme::em(0.6, *this);
    const QString draw = fill(tr("draw %1"), odds.draw);
    std::array<Label, 3> all;
    for (const auto& [pattern, middle] :
         {std::pair(tr("%1 to win"), draw), std::pair(QString("%1"), draw), std::pair(QString("%1"), QString())}) {
        for (const Side side : bothSides) {
            const QString text = fill(pattern, odds.win[side]);
            const double wide = strong.horizontalAdvance(text);
            all[side] = {text, {side == FirstSide ? 0 : width() - wide, top, wide, height() - top}};
        }
        const double wide = small.horizontalAdvance(middle);
        const double left = (width() - wide) / 2;
        all.back() = {middle, {left, top, wide, height() - top}};
        if (std::max(all[FirstSide].box.width(), all[SecondSide].box.width()) + gap <= left)
            break;
    }
    return all;
}

SpreadChart::SpreadChart(QWidget* parent) : QWidget(parent) {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void SpreadChart::setSpread(std::vector<qint64> counts, const QColor& colour, const QString& firstLabel,
                            const QString& lastLabel) {
    m_counts = std::move(counts);
    m_colour = colour;
    m_firstLabel = firstLabel;
    m_lastLabel = lastLabel;
    update();
}

QSize SpreadChart::sizeHint() const {
    return {theme::em(8), theme::em(3.2)};
}

void SpreadChart::paintEvent(QPaintEvent* /*event*/) {
    if (m_counts.empty())
        return;
    QPainter painter(this);
    painter.setFont(theme::font(TextRole::Small));
    const double floor = height() - painter.fontMetrics().height() - 1;
    const auto tallest = static_cast<double>(std::max<qint64>(1, std::ranges::max(m_counts)));
    const double pitch = width() / static_cast<double>(m_counts.size());
    const QColor colour = m_colour.isValid() ? theme::legible(m_colour) : theme::colour(Tone::Muted);
    for (double left = 0; const qint64 count : m_counts) {
        const double tall = floor * static_cast<double>(count) / tallest;
        painter.fillRect(QRectF(left + pitch * 0.1, floor - tall, pitch * 0.8, tall), colour);
        left += pitch;
    }
    painter.fillRect(QRectF(0, floor, width(), 1), theme::colour(Tone::Edge));
    painter.setPen(theme::colour(Tone::Muted));
    const int room = width() - painter.fontMetrics().horizontalAdvance(m_lastLabel) - theme::em(0.6);
    painter.drawText(rect(), Qt::AlignLeft | Qt::AlignBottom,
                     painter.fontMetrics().elidedText(m_firstLabel, Qt::ElideRight, room));
    painter.drawText(rect(), Qt::AlignRight | Qt::AlignBottom, m_lastLabel);
}

OddsDetails::OddsDetails(const LiveForecast& live, QWidget* parent)
    : QWidget(parent), m_live(live), m_verdict(wrapping(TextRole::Heading, Tone::Ink, "oddsVerdict")),
      m_unfold(makeIconButton("info", tr("More about the odds, and how they are worked out"), "oddsMethod")),
      m_bar(new OddsBar), m_cost(wrapping(TextRole::Body, Tone::Ink, "oddsCost")), m_more(new QWidget),
      m_length(wrapping(TextRole::Small, Tone::Ink, "oddsLength")),
      m_rounds(named(new SpreadChart, "oddsRounds", tr("Spread of rounds"))),
      m_assumptions(wrapping(TextRole::Small, Tone::Muted, "oddsAssumptions")) {
    setObjectName("oddsDetails");
    m_unfold->setCheckable(true);
    m_unfold->hide();
    connect(m_unfold, &QPushButton::toggled, m_more, &QWidget::setVisible);
    auto* answer = new QHBoxLayout;
    answer->addWidget(m_verdict, 1);
    answer->addWidget(m_unfold, 0, Qt::AlignTop);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(theme::em(0.4));
    column->addLayout(answer);
    for (QWidget* part : std::initializer_list<QWidget*>{m_bar, m_cost, m_more})
        column->addWidget(part);

    auto* grid = new QGridLayout(m_more);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(theme::em(1.2));
    grid->setVerticalSpacing(theme::em(0.3));

    for (const Side side : bothSides) {
        m_names[side] = new ElidingLabel({}, TextRole::Strong);
        m_losses[side] = wrapping(TextRole::Small, Tone::Ink, "oddsLosses");
        m_casualties[side] = named(new SpreadChart, "oddsCasualties", tr("Spread of casualties"));
        m_falls[side] = wrapping(TextRole::Small, Tone::Ink, "oddsFalls");

        grid->addWidget(m_names[side], 0, side);
        grid->addWidget(m_losses[side], 1, side);
        grid->addWidget(m_casualties[side], 2, side);
        grid->addWidget(m_falls[side], 3, side);
        grid->setColumnStretch(side, 1);
    }
    m_length->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    grid->addWidget(m_length, 4, 0);
    grid->addWidget(m_rounds, 4, 1);
    grid->addWidget(m_assumptions, 5, 0, 1, 2);
    connect(&live, &LiveForecast::changed, this, [this] {
        if (isVisible())
            refresh();
    });
    refresh();
}

void OddsDetails::fold() {
    m_unfold->show();
    m_more->hide();
}

void OddsDetails::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void OddsDetails::refresh() {
    if (!m_live.isCurrent() || !m_live.battle() || !m_live.forecast())
        return;
    const Battle& battle = *m_live.battle();
    const Forecast& forecast = *m_live.forecast();
    m_verdict->setText(verdictOf(battle, forecast));
    m_bar->setChances(forecast.chances(), battle.setup());
    m_cost->setText(costOf(battle, forecast));
    for (const Side side : bothSides) {
        const Forecast::SideTally& tally = forecast.sides[side];
        m_names[side]->setText(battle.setup().sides[side].name);
        m_losses[side]->setText(fill(tr("Chance of routing: %1\nTroops lost: %2 on average"),
                                     percentText(forecast.share(tally.routs)),
                                     percentText(forecast.meanCasualties(side))));
        m_casualties[side]->setSpread({tally.casualties.begin(), tally.casualties.end()},
                                      QColor(colourOf(battle.setup(), side)), tr("none lost"), tr("all"));
        m_falls[side]->setText(fallsText(battle, forecast, side));
    }
    const bool hasRounds = battle.state()->runLimits().maxRounds > 1 || !forecast.exact;
    m_length->setVisible(hasRounds);
    m_rounds->setVisible(hasRounds);
    if (hasRounds)
        showRounds(forecast);
    m_assumptions->setText(marginText(forecast) + ' ' + forecastAssumptions(battle));
}

void OddsDetails::showRounds(const Forecast& forecast) {
    // The last bar gathers the longest hundredth of the battles, which would otherwise squeeze the rest.
    constexpr std::size_t fewestBars = 5;
    std::vector<qint64> bars;
    qint64 seen = 0;
    for (std::size_t round = 1;
         round < forecast.rounds.size() && (bars.size() < fewestBars || seen * 100 < forecast.runs * 99); ++round) {
        bars.push_back(forecast.rounds[round]);
        seen += forecast.rounds[round];
    }
    bars.back() += forecast.runs - seen;
    const QString last = toText(bars.size()) + (seen < forecast.runs ? "+" : "");
    m_rounds->setSpread(std::move(bars), {}, tr("round 1"), last);
    m_length->setText(
        fill(tr("The battle lasts %1 rounds on average."), QString::number(forecast.meanRounds(), 'f', 1)));
}

OddsStrip::OddsStrip(QWidget* parent)
    : QWidget(parent), m_bar(new OddsBar), m_details(makeIconButton("info", tr("More about the odds"), "oddsMore")),
      m_toggle(makeIconButton("shown", {}, "oddsToggle")) {
    setObjectName("oddsStrip");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(theme::em(0.2));
    row->addWidget(m_bar, 1);
    row->addWidget(m_details, 0, Qt::AlignTop);
    row->addWidget(m_toggle, 0, Qt::AlignTop | Qt::AlignHCenter);
    // A click must not take the focus from the die that is being typed.
    for (QPushButton* button : {m_details, m_toggle})
        button->setFocusPolicy(Qt::TabFocus);
    connect(m_details, &QPushButton::clicked, this, &OddsStrip::showDetails);
    connect(m_toggle, &QPushButton::clicked, this,
            [] { Preferences::instance().setShowOdds(!Preferences::instance().showOdds()); });
    connect(&Preferences::instance(), &Preferences::changed, this, &OddsStrip::refresh);
    connect(&m_live, &LiveForecast::changed, this, &OddsStrip::refresh);
    refresh();
}

void OddsStrip::setBattle(const Battle& battle) {
    m_live.setBattle(battle);
}

void OddsStrip::refresh() {
    const bool shown = Preferences::instance().showOdds();
    m_bar->setVisible(shown);
    m_details->setVisible(shown);
    m_toggle->setAccessibleName(shown ? tr("Hide the odds") : tr("Show the odds"));
    m_toggle->setToolTip(m_toggle->accessibleName());
    m_toggle->setText(shown ? QString() : tr("Odds"));
    if (!m_live.isCurrent() || !m_live.battle() || !m_live.forecast())
        return;
    m_bar->setChances(m_live.forecast()->chances(), m_live.battle()->setup());

    m_bar->setToolTip(toolTipText(m_bar->accessibleDescription() + ' ' + marginText(*m_live.forecast()) + '\n' +
                                  forecastAssumptions(*m_live.battle())));
}

void OddsStrip::showDetails() {
    auto* popup = new QFrame(this, Qt::Popup);
    popup->setAttribute(Qt::WA_DeleteOnClose);
    popup->setFrameStyle(QFrame::Box | QFrame::Plain);
    theme::setTone(popup, Tone::Edge);
    auto* column = new QVBoxLayout(popup);
    column->setContentsMargins(theme::em(), theme::em(), theme::em(), theme::em());
    column->addWidget(new OddsDetails(m_live));
    const int wide = theme::em(38);
    popup->resize(wide, column->totalHeightForWidth(wide));
    const QRect room = screen()->availableGeometry();
    const QPoint wanted = mapToGlobal(QPoint((width() - wide) / 2, height()));
    popup->move(std::max(room.left(), std::min(wanted.x(), room.right() - wide)), wanted.y());
    popup->show();
}

} // namespace warledger
