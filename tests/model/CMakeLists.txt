seacoral_test(model SOURCES flat_test.cc notation_test.cc value_test.cc
              USES seacoral_export seacoral_unit_fixture)
