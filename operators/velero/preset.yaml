tiers:
  submitted:
    kinds:
      - velero.io/Backup
      - velero.io/Schedule
      - velero.io/Restore
      - velero.io/BackupStorageLocation
      - velero.io/VolumeSnapshotLocation
      - velero.io/PodVolumeBackup
      - velero.io/PodVolumeRestore
    optionalKinds: [velero.io/DataUpload, velero.io/DataDownload]
    settings:
      # It makes Backups of Schedules and of what it finds in a bucket, and gives neither an owner.
      exempt: {users: [$(controller)]}
      referenceScope: {allow: []}
      imageAllowlist: {allow: []}
      commandAllowlist: {allow: []}
      fileAllowlist: {allow: []}
onceListed: [secrets]
