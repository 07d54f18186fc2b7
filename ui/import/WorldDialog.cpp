#include "ui/import/WorldDialog.h"

#include "core/base/Files.h"
#include "core/campaign/Places.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Routes.h"
#include "ui/import/MessageList.h"
#include "ui/preferences/Preferences.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Inputs.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QPainter>
#include <QSpinBox>

namespace warledger {
namespace {

const QStringList& pictureEndings() {
    static const QStringList endings{"png", "jpg", "jpeg"};
    return endings;
}

QStringList chooseWorldFiles(QWidget* parent) {
    return QFileDialog::getOpenFileNames(
        parent, Text::tr("Choose a world or a calendar, and any picture of the map"), Preferences::instance().folder(),
        Text::tr("Worlds, calendars and maps (*.json *.csv *.png *.jpg *.jpeg);;All files (*)"));
}

/// The newest picture in the same folder that is named after the file or the world, as the generator names its exports.
QString pictureBeside(const QFileInfo& file, const QString& worldName) {
    for (const QFileInfo& other : file.dir().entryInfoList(QDir::Files, QDir::Time)) {
        const QString name = other.completeBaseName();
        const bool isNamesake = name == file.completeBaseName() ||
                                (!worldName.isEmpty() && (name + ' ').startsWith(worldName + ' ', Qt::CaseInsensitive));
        if (isNamesake && pictureEndings().contains(other.suffix(), Qt::CaseInsensitive))
            return other.filePath();
    }
    return {};
}

Status readPicture(const QString& path, WorldChoice& choice) {
    return readFile(path, limits::mapBytes)
        .and_then([&](const QByteArray& bytes) { return choice.setPicture(bytes); })
        .map_error(
            [&](const Error& error) { return Error{fill("%1: %2", QFileInfo(path).fileName(), error.message)}; });
}

} // namespace

/// The map with the places and routes that it would have, so that the GM sees whether they fit the picture.
class WorldPicture : public QWidget {
public:
    void showCampaign(const Campaign& campaign) {
        const QByteArray bytes = campaign.map() ? campaign.map()->bytes : QByteArray();
        if (std::exchange(m_bytes, bytes) != bytes) {
            constexpr int sharpEnough = 1'600;
            m_image = decodeMap(bytes).value_or(QImage());
            if (m_image.width() > sharpEnough)
                m_image = m_image.scaledToWidth(sharpEnough, Qt::SmoothTransformation);
        }
        m_campaign = campaign;
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        if (m_image.isNull())
            return;
        QRectF area({}, QSizeF(m_image.size()).scaled(size(), Qt::KeepAspectRatio));
        area.moveCenter(QRectF(rect()).center());
        const auto at = [&](QPointF share) {
            return area.topLeft() + QPointF(share.x() * area.width(), share.y() * area.height());
        };
        QPainter painter(this);
        painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        painter.drawImage(area, m_image);
        const QColor ink(0x33, 0x29, 0x20);
        for (const Route& route : m_campaign.table<Route>()) {
            QPolygonF line;
            for (const QPointF point : pathOf(m_campaign, route))
                line << at(point);
            painter.setPen(QPen(ink, 1, kindOf(m_campaign, route).water ? Qt::DotLine : Qt::SolidLine));
            painter.drawPolyline(line);
        }
        painter.setPen(ink);
        const double radius = theme::em() * (m_campaign.places().size() > 300 ? 0.13 : 0.22);
        for (const Place& place : m_campaign.places()) {
            const Faction* holder = m_campaign.find(holderOf(m_campaign, place.id, m_campaign.today()));
            painter.setBrush(holder ? QColor(holder->colour) : Qt::white);
            if (place.onMap)
                painter.drawEllipse(at({place.x, place.y}), radius, radius);
        }
    }

private:
    Campaign m_campaign;
    QByteArray m_bytes;
    QImage m_image;
};

WorldDialog::WorldDialog(Workspace& workspace)
    : QDialog(workspace.window()), m_workspace(workspace),
      m_background([this](const Reading& reading) { showReading(reading); }), m_source(makeHint({})),
      m_mapPart(new QWidget), m_states(named(new QListWidget, "worldStates", tr("States to keep"))),
      m_leastPopulation(
          makeSpinBox(0, 1'000'000'000, "leastPopulation", tr("Keep towns of at least this many people"))),
      m_picture(new WorldPicture), m_pictureName(new ElidingLabel({}, TextRole::Body, Tone::Muted)),
      m_totals(named(new PlainLabel, "worldTotals", tr("What will be added"))), m_messages(new MessageList),
      m_error(new ErrorLine) {
    setObjectName("worldDialog");
    const auto addButton = [this](QBoxLayout* row, const QString& text, const QString& name,
                                  const std::function<void()>& run) {
        QPushButton* button = makeButton(text, name);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, run);
        row->addWidget(button);
    };
    const auto tickAll = [this](Qt::CheckState state) {
        {
            const QSignalBlocker quiet(m_states);
            for (int row = 0; row < m_states->count(); ++row)
                m_states->item(row)->setCheckState(state);
        }
        showPreview();
    };
    auto* top = new QHBoxLayout;
    top->addWidget(m_source, 1);
    addButton(top, tr("Other files…"), "worldFiles", [this] {
        if (const QStringList paths = chooseWorldFiles(this); !paths.isEmpty())
            readFiles(paths);
    });
    auto* ticks = new QHBoxLayout;
    ticks->addWidget(new PlainLabel(tr("Keep")), 1);
    addButton(ticks, tr("All"), "allStates", [tickAll] { tickAll(Qt::Checked); });
    addButton(ticks, tr("None"), "noStates", [tickAll] { tickAll(Qt::Unchecked); });
    m_states->setTextElideMode(Qt::ElideMiddle);
    m_states->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_leastPopulation->setSpecialValueText(tr("Towns of any size"));
    m_leastPopulation->setPrefix(tr("Towns from "));
    m_leastPopulation->setSuffix(tr(" people"));
    m_leastPopulation->setSingleStep(1'000);
    m_leastPopulation->setKeyboardTracking(true);
    m_leastPopulation->setToolTip(tr("Capitals are kept whatever their size"));
    auto* left = new QVBoxLayout;
    left->addLayout(ticks);
    left->addWidget(m_states, 1);
    left->addWidget(m_leastPopulation);
    auto* pictureRow = new QHBoxLayout;
    pictureRow->addWidget(m_pictureName, 1);
    addButton(pictureRow, tr("Choose the picture…"), "worldPicture", [this] { choosePicture(); });
    auto* right = new QVBoxLayout;
    right->addWidget(m_picture, 1);
    right->addLayout(pictureRow);
    auto* both = new QHBoxLayout(m_mapPart);
    both->setContentsMargins({});
    both->addLayout(left, 1);
    both->addLayout(right, 2);
    m_totals->setWordWrap(true);

    QVBoxLayout* column = makeDialogLayout(this, tr("Bring in a world"));
    column->addLayout(top);
    column->addWidget(m_mapPart, 100);
    column->addWidget(m_totals);
    column->addWidget(m_messages);
    column->addWidget(m_error);
    column->addStretch(1);
    m_accept = addDialogButtons(this, tr("Bring in"));
    showReading({});

    connect(m_states, &QListWidget::itemChanged, this, &WorldDialog::showPreview);
    connect(m_leastPopulation, &QSpinBox::valueChanged, this, &WorldDialog::showPreview);
}

void WorldDialog::readFiles(const QStringList& paths) {
    showReading({});
    m_source->setText(tr("Reading…"));
    const auto read = [paths](Reading& reading) -> Status {
        QString likelyPicture;
        for (const QString& path : paths) {
            const QFileInfo file(path);
            if (pictureEndings().contains(file.suffix(), Qt::CaseInsensitive)) {
                WL_TRY(readPicture(reading.picture = path, reading.choice));
                continue;
            }
            Result<World> world = readWorldFile(path);
            if (!world)
                return fail(fill("%1: %2", file.fileName(), world.error().message));
            if (!world->towns.empty())
                likelyPicture = pictureBeside(file, world->name);
            reading.worlds.push_back(std::move(*world));
        }
        if (reading.picture.isEmpty() && !likelyPicture.isEmpty() && readPicture(likelyPicture, reading.choice))
            reading.picture = likelyPicture;
        return reading.worlds.empty() ? fail(tr("That is only a picture. Choose the world's JSON with it.")) : Status();
    };
    m_background.start(
        [read](QPromise<Reading>& promise) {
            Reading reading;
            if (const Status status = read(reading); !status)
                reading = {.status = status};
            promise.addResult(std::move(reading));
        },
        true);
}

void WorldDialog::showReading(const Reading& reading) {
    m_worlds = reading.worlds;
    m_choice = reading.choice;
    QStringList sources;
    for (const World& world : m_worlds)
        sources << world.source;
    m_source->setText(sources.isEmpty() ? tr("A map from Azgaar's Fantasy Map Generator, or a calendar from "
                                             "Fantasy-Calendar.com or Simple Calendar.")
                                        : fill(tr("Read as %1."), sources.join(tr(" and "))));
    m_pictureName->setText(reading.picture.isEmpty() ? tr("No picture is chosen.")
                                                     : QFileInfo(reading.picture).fileName());
    listStates();
    m_mapPart->setVisible(m_states->count() > 0);
    showPreview();
    m_states->count() > 0 ? resizeDialog(this, 66, 46) : resizeDialog(this, 44, 22);
    if (isVisible())
        adjustPosition(parentWidget());
    if (!reading.status)
        m_error->showError(reading.status.error().message);
    m_accept->setFocus();
}

void WorldDialog::choosePicture() {
    const QString path =
        QFileDialog::getOpenFileName(this, tr("Choose the picture of the map"), Preferences::instance().folder(),
                                     tr("Pictures (*.png *.jpg *.jpeg)"));
    if (path.isEmpty() || !m_error->check(readPicture(path, m_choice)))
        return;
    m_pictureName->setText(QFileInfo(path).fileName());
    showPreview();
}

void WorldDialog::listStates() {
    struct Size {
        QColor colour;
        int towns = 0;
        int regiments = 0;
    };
    std::map<QString, Size> states;
    for (const World& world : m_worlds) {
        for (const World::State& state : world.states)
            states.insert({state.name, {state.colour.isEmpty() ? QColor() : QColor(state.colour)}});
        for (const World::Town& town : world.towns)
            ++states[town.state].towns;
        for (const World::Regiment& regiment : world.regiments)
            ++states[regiment.state].regiments;
    }
    const QSignalBlocker quiet(m_states);
    m_states->clear();
    for (const auto& [name, size] : states) {
        QStringList parts;
        if (size.towns > 0)
            parts << (size.towns == 1 ? tr("1 town") : fill(tr("%1 towns"), countText(size.towns)));
        if (size.regiments > 0)
            parts << (size.regiments == 1 ? tr("1 army") : fill(tr("%1 armies"), countText(size.regiments)));
        const QString title = name.isEmpty() ? tr("Nobody's") : name;
        auto* item = new QListWidgetItem(size.colour.isValid() ? swatchIcon(size.colour) : QIcon(),
                                         parts.isEmpty() ? title : fill("%1: %2", title, parts.join(", ")), m_states);
        item->setData(Qt::UserRole, name);
        item->setCheckState(Qt::Checked);
    }
}

void WorldDialog::showPreview() {
    m_choice.leastPopulation = m_leastPopulation->value();
    m_choice.statesLeftOut.clear();
    for (int row = 0; row < m_states->count(); ++row) {
        if (m_states->item(row)->checkState() != Qt::Checked)
            m_choice.statesLeftOut.insert(m_states->item(row)->data(Qt::UserRole).toString());
    }
    Campaign after = m_workspace.campaign();
    const Result<WorldTotals> added = addWorlds(after, m_worlds, m_choice);
    m_accept->setEnabled(m_error->check(added) && !m_worlds.empty());
    const WorldTotals totals = added.value_or(WorldTotals());
    m_totals->setText(m_accept->isEnabled() ? totals.toString() : QString());
    std::vector<ImportMessage> messages;
    for (const QString& warning : totals.warnings)
        messages.push_back({Severity::Warning, warning});
    for (const QString& unused : totals.unused)
        messages.push_back({Severity::Note, fill(tr("Not used: %1."), unused)});
    m_messages->showMessages(messages, {});
    m_picture->showCampaign(after);
}

void WorldDialog::accept() {
    const Result<WorldTotals> totals = m_workspace.document().make(
        tr("Bring in a world"), [this](Campaign& campaign) { return addWorlds(campaign, m_worlds, m_choice); });
    if (!m_error->check(totals))
        return;
    QDialog::accept();
    m_workspace.showSection(Section::Campaign);
    m_workspace.notify(fill(tr("Brought in: %1"), totals->toString()), NoticeKind::Success);
}

void bringInWorld(Workspace& workspace, QStringList paths) {
    if (paths.isEmpty())
        paths = chooseWorldFiles(workspace.window());
    if (paths.isEmpty())
        return;
    Preferences::instance().rememberFolderOf(paths.first());
    WorldDialog dialog(workspace);
    dialog.readFiles(paths);
    dialog.exec();
}

bool isWorldFile(const QString& path) {
    constexpr qint64 opening = 4096;
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && looksLikeWorld(file.read(opening));
}

} // namespace warledger
