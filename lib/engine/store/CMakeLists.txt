seacoral_stage(store USES seacoral_support seacoral_proto ${SEACORAL_SQLITE})
seacoral_embed(seacoral_store schema.sql work_folder.gitignore)
