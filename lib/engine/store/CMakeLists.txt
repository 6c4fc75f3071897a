seacoral_stage(store USES seacoral_support seacoral_proto SQLite::SQLite3)
seacoral_embed(seacoral_store schema.sql work_folder.gitignore)
