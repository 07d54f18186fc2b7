#include "ui/start/NewCampaign.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/base/platform/FileSystem.h"
#include "core/campaign/Battles.h"
#include "core/example/Example.h"
#include "core/storage/CampaignFile.h"
#include "ui/preferences/Preferences.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Labels.h"

#include <QBoxLayout>
#include <QDir>
#include <QFileDialog>
#include <QLineEdit>

namespace warledger {
namespace {

QString examplePath(int copy) {
    const QString name = copy == 1 ? Text::tr("Example campaign") : fill(Text::tr("Example campaign %1"), copy);
    return QDir(appDataFolder()).filePath("examples/" + name + ".warledger");
}

int exampleCopies() {
    int copies = 0;
    while (QFileInfo::exists(examplePath(copies + 1)))
        ++copies;
    return copies;
}

} // namespace

NewCampaignDialog::NewCampaignDialog(QWidget* parent)
    : QDialog(parent), m_folder(Preferences::instance().folder()),
      m_name(named(new QLineEdit, "campaignName", tr("Name of the campaign"))),
      m_path(new ElidingLabel({}, TextRole::Body, Tone::Muted)), m_error(new ErrorLine) {
    setObjectName("newCampaignDialog");
    m_name->setPlaceholderText(tr("My campaign"));
    QPushButton* change = makeButton(tr("Another folder…"), "campaignFolder", "open");
    auto* where = new QHBoxLayout;
    where->addWidget(m_path, 1);
    where->addWidget(change);

    QVBoxLayout* column = makeDialogLayout(this, tr("New campaign"));
    column->addWidget(makeHint(tr("A campaign is one file. Every change is written to it at once, so there is no Save "
                                  "button.")));
    column->addWidget(m_name);
    column->addWidget(m_error);
    column->addLayout(where);
    addDialogButtons(this, tr("Create"));

    connect(m_name, &QLineEdit::textChanged, this, &NewCampaignDialog::showPath);
    connect(change, &QPushButton::clicked, this, [this] {
        if (const QString folder = QFileDialog::getExistingDirectory(this, {}, m_folder); !folder.isEmpty())
            m_folder = folder;
        showPath();
    });
    showPath();
    m_name->setFocus();
}

NewCampaignDialog::~NewCampaignDialog() = default;

std::unique_ptr<CampaignFile> NewCampaignDialog::takeFile() {
    return std::move(m_file);
}

QString NewCampaignDialog::title() const {
    const QString typed = m_name->text().simplified();
    return typed.isEmpty() ? m_name->placeholderText() : typed;
}

QString NewCampaignDialog::path() const {
    return QDir(m_folder).filePath(fileNameFor(title(), "warledger"));
}

void NewCampaignDialog::showPath() {
    m_path->setText(QDir::toNativeSeparators(path()));
    m_error->dismiss();
}

void NewCampaignDialog::accept() {
    if (!m_error->check(validateName(title()), m_name))
        return;
    Campaign campaign;
    Settings settings = campaign.settings();
    settings.title = title();
    campaign.put(settings);
    auto file = toResult(CampaignFile::create(path(), campaign));
    if (!m_error->check(file, m_name))
        return;
    m_file = std::move(*file);
    Preferences::instance().rememberFolderOf(path());
    QDialog::accept();
}

Result<std::unique_ptr<CampaignFile>> createExample(bool fight) {
    Result<Campaign> campaign = exampleCampaign();
    WL_TRY(campaign);
    const BattleRecord* battle = campaign->find(lonelyWoodIn(*campaign));
    if (fight && battle != nullptr && battle->status == BattleStatus::Planned)
        WL_TRY(beginBattle(*campaign, battle->id));
    const QString path = examplePath(exampleCopies() + 1);
    QDir().mkpath(QFileInfo(path).absolutePath());
    return toResult(CampaignFile::create(path, *campaign));
}

QString latestExamplePath() {
    const int copies = exampleCopies();
    return copies > 0 ? examplePath(copies) : QString();
}

} // namespace warledger
